package io.millrace.postgresql.capture;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.millrace.jdbc.log.Moves;
import io.millrace.jdbc.log.StoredLoads;
import io.millrace.jdbc.log.Thresholds;
import io.millrace.model.Position;
import io.millrace.stored.StoredFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where capture resumes.
 *
 * @param server the system identifier, timeline and database that the place belongs to
 * @param lsn every transaction that commits before this place has been given out
 * @param last the latest of those that had rows
 * @param messages how many row messages of the transaction that commits at that place have been dealt with
 * @param offset how many changes those gave; 0 between transactions
 * @param tables with {@code exclude}, the config that the known tables were selected by
 * @param known see {@link KnownTables}
 * @param publication null until the catalog has been read
 */
record LogPosition(
        String server,
        String lsn,
        Commit last,
        long messages,
        long offset,
        List<String> tables,
        List<String> exclude,
        String known,
        @JsonInclude(JsonInclude.Include.NON_NULL) Publication.@Nullable Version publication,
        List<Thresholds.Stored> thresholds,
        StoredLoads loads) {
    private static final StoredFormat<LogPosition> FORMAT =
            new StoredFormat<>("position in PostgreSQL's log", 1, LogPosition.class);

    /** Tells a transaction from any of another history of the same server. The time is the log's own number. */
    record Commit(long place, long time) {
        static final Commit NONE = new Commit(0, 0);
    }

    static LogPosition first(String server, long place, List<Thresholds.Stored> thresholds) {
        return new LogPosition(
                server,
                SourceDatabase.lsn(place),
                Commit.NONE,
                0,
                0,
                List.of(),
                List.of(),
                "",
                null,
                thresholds,
                StoredLoads.NONE);
    }

    static LogPosition of(Position position) {
        return FORMAT.read(position.text());
    }

    long place() {
        return SourceDatabase.place(lsn);
    }

    /** The first place from which any table's changes are given out. */
    long resumesAt() {
        return Math.max(
                place(),
                thresholds.stream().mapToLong(Thresholds.Stored::place).min().orElse(0));
    }

    String describe() {
        return Moves.describe(SourceDatabase.lsn(resumesAt()), offset, loads);
    }

    Position write() {
        return new Position(FORMAT.write(this));
    }
}
