package io.millrace.bench.harness;

import io.millrace.bench.workloads.Workload;
import io.millrace.postgresql.local.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A source server and a target server that hold one workload's tables, and a lane for each contender. */
public final class Stage implements AutoCloseable {
    /** A table whose one row is the last change of a workload. */
    public static final String END_MARK = "bench_end";

    private static final Map<String, String> SETTINGS = Map.of(
            "shared_buffers", "512MB",
            "max_wal_size", "16GB",
            "checkpoint_timeout", "1h",
            "max_replication_slots", "40",
            "track_commit_timestamp", "on",
            "wal_retrieve_retry_interval", "500ms");

    private final String name;
    private final Database source;
    private final Database template;
    private final Path states = Files.createTempDirectory("millrace-bench-");

    private Stage(String name, LocalPostgres sourceServer, LocalPostgres targetServer) throws IOException {
        this.name = name;
        source = new Database(sourceServer, "source");
        template = new Database(targetServer, "tables");
    }

    public static Stage create(String name, Workload workload, Options options) throws Exception {
        return create(name, workload, options, Map.of());
    }

    /** @param own settings of both servers, which override the usual ones */
    public static Stage create(String name, Workload workload, Options options, Map<String, String> own)
            throws Exception {
        Map<String, String> settings = new HashMap<>(SETTINGS);
        settings.putAll(own);
        Stage stage = new Stage(
                name,
                LocalPostgres.create(options.postgresql, settings),
                LocalPostgres.create(options.postgresql, settings));
        for (Database database : List.of(stage.source, stage.template)) {
            database.server().createDatabase(database.name());
            workload.createTables(database);
            database.execute("CREATE TABLE " + END_MARK + " (id int PRIMARY KEY)");
        }
        return stage;
    }

    static Stage restore(String name, Path saved) throws IOException {
        Stage stage = new Stage(
                name, LocalPostgres.restore(saved.resolve("source")), LocalPostgres.restore(saved.resolve("target")));
        Directories.replace(stage.states, saved.resolve("states"));
        return stage;
    }

    void saveTo(Path saved) throws IOException {
        Path partial = saved.resolveSibling(saved.getFileName() + ".partial");
        Directories.delete(partial);
        Files.createDirectories(partial);
        source.server().saveTo(partial.resolve("source"));
        template.server().saveTo(partial.resolve("target"));
        Directories.replace(partial.resolve("states"), states);
        Files.move(partial, saved);
    }

    public Database source() {
        return source;
    }

    /** A place for a file that goes with the stage, on the same file system as the lanes. */
    public Path scratch(String file) {
        return states.resolve(file);
    }

    public void markEnd() throws SQLException {
        source.execute("INSERT INTO " + END_MARK + " VALUES (1)");
    }

    /** Does now what the source would otherwise do in the middle of someone's run. */
    public void settle() throws SQLException {
        source.execute("VACUUM ANALYZE", "CHECKPOINT");
    }

    /** Gives {@code work} a lane with the workload's first tables, no slot and no state. */
    public <T> T inEmptyLane(Contender contender, LaneWork<T> work) throws Exception {
        Lane lane = emptyLane(contender);
        try {
            return work.apply(lane);
        } finally {
            lane.clear();
            source.execute("DROP PUBLICATION IF EXISTS " + lane.slot());
        }
    }

    Lane emptyLane(Contender contender) throws Exception {
        Lane lane = lane(contender);
        lane.target().replaceWith(template);
        Files.createDirectory(lane.state());
        return lane;
    }

    Lane lane(Contender contender) throws IOException {
        String lane = contender.name().replace("-", "");
        Path logs = Files.createDirectories(Path.of(System.getProperty("bench.logs")));
        return new Lane(
                lane,
                source,
                template.sibling("target_" + lane),
                states.resolve(lane),
                logs.resolve(name + "-" + contender.name() + ".log"));
    }

    @Override
    public void close() throws IOException {
        source.server().close();
        template.server().close();
        Directories.delete(states);
    }
}
