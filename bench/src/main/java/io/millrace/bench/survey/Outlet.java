package io.millrace.bench.survey;

import io.millrace.bench.harness.Lane;
import io.millrace.bench.harness.LaneWork;
import io.millrace.jdbc.local.ScratchDatabase;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/**
 * A target of the {@code visits} table.
 *
 * @param connection the config's line for a connection {@code other}, if it has one
 * @param keys the target's
 * @param collect brings what was written into {@code kept.visits} of the lane's target, if it was not written there
 */
record Outlet(LaneWork<String> connection, String keys, Chore collect) {
    static final Outlet MIRROR = postgres("");

    private static final String KEPT = "CREATE SCHEMA kept; CREATE TABLE kept.visits (LIKE visits)";
    private static final String LAST_RECORDS = """
            INSERT INTO kept.visits SELECT %1$s FROM (
                SELECT DISTINCT ON (shop, ticket) * FROM records ORDER BY shop, ticket, place DESC) last
            WHERE operation <> 'D'
            """.formatted(Exports.COLUMNS);

    /** @param keys further keys, each followed by a comma */
    static Outlet postgres(String keys) {
        return new Outlet(lane -> "", keys + "type: database, connection: target, schema: kept", Chore.NONE);
    }

    /** A table that is there beforehand, and so gives a file's columns their types. */
    static Outlet typed() {
        return new Outlet(
                lane -> "",
                "type: database, connection: target",
                lane -> lane.target().execute("CREATE SCHEMA kept; ALTER TABLE visits SET SCHEMA kept"));
    }

    static Outlet steps(String steps) {
        return postgres("steps: [" + steps + "], ");
    }

    static Outlet databaseFile(String driver) {
        LaneWork<String> url = lane -> "jdbc:" + driver + ":" + lane.state().resolve("other.db");
        return other(lane -> "url: \"" + url.apply(lane) + "\"", lane -> DriverManager.getConnection(url.apply(lane)));
    }

    static Outlet server(Callable<ScratchDatabase> started) {
        return other(
                lane -> {
                    ScratchDatabase database = started.call();
                    return "url: \"%s\", user: %s, password: \"%s\""
                            .formatted(database.url(), database.user(), database.password());
                },
                lane -> started.call().connect());
    }

    private static Outlet other(LaneWork<String> keys, LaneWork<Connection> connect) {
        return new Outlet(
                lane -> "  other: {" + keys.apply(lane) + "}",
                "type: database, connection: other, schema: main",
                lane -> {
                    try (Connection other = connect.apply(lane);
                            Statement statement = other.createStatement()) {
                        List<String> rows = ScratchDatabase.lines(statement.executeQuery("SELECT * FROM visits"));
                        lane.target().execute(KEPT);
                        copy(lane, "kept.visits FROM STDIN (DELIMITER '|', NULL 'null')", String.join("\n", rows));
                    }
                });
    }

    /**
     * Files whose last record of each key tells that row's fate.
     *
     * @param fields those before the row's own. {@code operation} is one, and {@code oldN} are those of an old row.
     * @param options how {@code COPY} reads a file
     */
    static Outlet files(String format, String fields, String options) {
        return new Outlet(lane -> "", "type: flat-file, directory: out, format: " + format, lane -> {
            lane.target()
                    .execute(
                            KEPT,
                            "CREATE TABLE records (" + fields.replace(",", " text,")
                                    + " text, LIKE visits, place serial)",
                            "ALTER TABLE records ALTER shop DROP NOT NULL, ALTER ticket DROP NOT NULL");
            try (Stream<Path> files = Files.list(lane.state().resolve("out"))) {
                for (Path file : files.filter(
                                path -> path.getFileName().toString().startsWith("visits."))
                        .sorted()
                        .toList()) {
                    copy(
                            lane,
                            "records (" + fields + ", " + Exports.COLUMNS + ") FROM STDIN (" + options + ")",
                            Files.readString(file));
                }
            }
            if (fields.contains("old1")) {
                lane.target().execute("UPDATE records SET shop = old1, ticket = old2::bigint WHERE operation = 'D'");
            }
            lane.target().execute(LAST_RECORDS);
        });
    }

    private static void copy(Lane lane, String into, String rows) throws SQLException, IOException {
        try (Connection target = lane.target().connect();
                Statement statement = target.createStatement()) {
            statement.execute("SET TIME ZONE 'UTC'");
            target.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY " + into, new StringReader(rows));
        }
    }
}
