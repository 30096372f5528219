package io.millrace.reading;

import io.millrace.model.Row;
import io.millrace.model.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One table's rows. Each call sees them as they are then. One thread at a time calls it, and nothing is changed. */
public interface Rows {
    /** A column that cannot be read is absent in every row. */
    Table shape();

    void scan(Consumer<Row> each);

    /** Shows the rows that have these keys of {@link #shape}, each once, and perhaps others. */
    void find(List<Row> keys, Consumer<Row> each);

    /**
     * Empty unless the server can hash rows by itself.
     *
     * @param key the fields that say which chunk a row is in
     * @param fields those that are hashed
     */
    Optional<Chunks> chunks(int[] key, int[] fields);
}
