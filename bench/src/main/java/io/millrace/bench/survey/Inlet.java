package io.millrace.bench.survey;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A source of the {@code visits} table.
 *
 * @param keys the source's
 * @param supply hands the table's rows over, if the source does not read them there
 */
record Inlet(String keys, Sees sees, Chore supply) {
    static final Inlet LOG = table("log", Sees.CHANGES);

    /** What a source gets of a workload. */
    enum Sees {
        /** Every change since its first run. */
        CHANGES,
        /** The last state of each row that has changed since its first run. */
        CHANGED_ROWS,
        /** The rows that are there in the end. It needs no earlier run. */
        ROWS
    }

    /** @param type may be followed by further keys */
    static Inlet table(String type, Sees sees) {
        return new Inlet("connection: source, tables: [public.visits], type: " + type, sees, Chore.NONE);
    }

    static Inlet outbox() {
        return new Inlet(
                "type: outbox, connection: source, tables: [public.outbox], describes: {outbox: visits}",
                Sees.CHANGED_ROWS,
                lane -> lane.source().execute("INSERT INTO outbox SELECT * FROM visits"));
    }

    static Inlet file(String format, Exports.Export export) {
        return new Inlet(
                "type: files, directory: drop, pickup: trigger, table: visits, key: [shop, ticket], format: " + format,
                Sees.ROWS,
                lane -> {
                    Path drop = Files.createDirectory(lane.state().resolve("drop"));
                    export.write(lane.source(), drop.resolve("visits"));
                    Files.createFile(drop.resolve("visits.trg"));
                });
    }
}
