package io.millrace.mysql.capture;

import io.millrace.jdbc.log.Moves;
import io.millrace.jdbc.log.StoredLoads;
import io.millrace.jdbc.log.Thresholds;
import io.millrace.model.Position;
import io.millrace.mysql.binlog.BinaryLog;
import io.millrace.mysql.binlog.Mark;
import io.millrace.stored.StoredFormat;
import java.util.List;

/**
 * Where capture resumes.
 *
 * @param server see {@link BinaryLog#identity}
 * @param at the mark, for people
 * @param mark every transaction that commits before it has been given out
 * @param offset how many changes of the next one have been given out
 * @param tables with {@code exclude}, the config that the known tables were selected by
 * @param known see {@link KnownTables}
 */
record BinlogPosition(
        String server,
        String at,
        Mark mark,
        long offset,
        List<String> tables,
        List<String> exclude,
        String known,
        List<Thresholds.Stored> thresholds,
        StoredLoads loads) {
    private static final StoredFormat<BinlogPosition> FORMAT =
            new StoredFormat<>("position in the binary log", 1, BinlogPosition.class);

    static BinlogPosition first(BinaryLog log, List<Thresholds.Stored> thresholds) {
        long place =
                thresholds.stream().mapToLong(Thresholds.Stored::place).min().orElseThrow();
        return new BinlogPosition(
                log.identity(), "", Mark.at(place), 0, List.of(), List.of(), "", thresholds, StoredLoads.NONE);
    }

    static BinlogPosition of(Position position) {
        return FORMAT.read(position.text());
    }

    String describe() {
        return Moves.describe(at, offset, loads);
    }

    Position write() {
        return new Position(FORMAT.write(this));
    }
}
