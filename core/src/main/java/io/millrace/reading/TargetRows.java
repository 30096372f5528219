package io.millrace.reading;

import io.millrace.model.Table;
import java.util.List;

/** A connection on which a target's tables are read. */
public interface TargetRows extends AutoCloseable {
    /** One for each table that the target keeps for this one; none if it skips it. */
    List<Counterpart> of(Table delivered);

    /** The other legs whose rows a load of the whole table would remove, or be stopped by. */
    List<String> displacedByLoad(Table delivered);

    /** Does not throw. */
    @Override
    void close();
}
