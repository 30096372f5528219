package io.millrace.bench.soak.check;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;

/** Compares one table of one target with its source, while nothing writes to the source. */
public interface Check {
    /**
     * What the target still lacks, in words that change while it makes progress. Empty once it has everything.
     *
     * @throws Failure if it holds something that no waiting mends
     */
    Optional<String> lacking() throws SQLException, IOException;
}
