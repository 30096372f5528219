package io.millrace.reading;

import io.millrace.model.Table;
import java.util.Map;

/** A connection on which a source's tables are read. */
public interface SourceRows extends AutoCloseable {
    /** Stands for a counter that the user may not read. */
    long HIDDEN = -1;

    /** The captured rows of one of {@link io.millrace.config.SourceDefinition#tables}. */
    Rows of(Table table);

    /** For each column that numbers new rows by itself, the last number that it has given; 0 if that is not known. */
    Map<String, Long> counters(Table table);

    /** Does not throw. */
    @Override
    void close();
}
