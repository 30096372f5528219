package io.millrace.jdbc.log;

import io.millrace.config.SourceDefinition;
import io.millrace.jdbc.reading.DatabaseRows;
import io.millrace.problem.Problem;
import io.millrace.reading.SourceRows;
import java.util.List;
import java.util.Optional;

/** What all captures of a connected database's log have in common. */
public interface LogDefinition extends SourceDefinition {
    LogCapture capture();

    @Override
    default boolean exact() {
        return true;
    }

    @Override
    default boolean canLoad() {
        return true;
    }

    @Override
    default boolean loadsNewTargets() {
        return capture().starts().loadsAny();
    }

    @Override
    default List<Problem> obstaclesToStartingAnew() {
        return check();
    }

    @Override
    default String describe() {
        return "the log of " + capture().connection().describe();
    }

    @Override
    default Optional<SourceRows> rows() {
        return DatabaseRows.open(capture().connection());
    }
}
