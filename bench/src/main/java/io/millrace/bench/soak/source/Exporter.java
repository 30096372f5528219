package io.millrace.bench.soak.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A partner that sends a table's changes as CSV files. */
public final class Exporter {
    private static final Duration EVERY = Duration.ofSeconds(3);

    private final SourceTable table;
    private final Path directory;
    private final List<Event> sent = new ArrayList<>();
    private int files;

    public Exporter(SourceTable table, Path directory) {
        this.table = table;
        this.directory = directory;
    }

    /** @param server held while the table's server is down */
    public void exportUntil(Instant end, Object server) throws IOException, SQLException, InterruptedException {
        while (Instant.now().isBefore(end)) {
            synchronized (server) {
                export();
            }
            Thread.sleep(Math.max(
                    0,
                    Math.min(
                            EVERY.toMillis(),
                            Duration.between(Instant.now(), end).toMillis())));
        }
    }

    /** Sends the rest, and returns what was sent since the last call. */
    public List<Event> finish() throws IOException, SQLException {
        export();
        List<Event> all = List.copyOf(sent);
        sent.clear();
        return all;
    }

    private void export() throws IOException, SQLException {
        List<Event> events = table.takeJournal();
        if (events.isEmpty()) {
            return;
        }
        StringBuilder text = new StringBuilder("op,id,stamp,note\n");
        for (Event event : events) {
            String note = event.note() == null ? "" : '"' + event.note().replace("\"", "\"\"") + '"';
            text.append(event.operation() + "," + event.id() + "," + event.stamp() + "," + note + "\n");
        }
        Files.move(
                Files.writeString(directory.resolve(".draft"), text),
                directory.resolve(String.format(Locale.ROOT, "%08d.csv", ++files)));
        sent.addAll(events);
    }
}
