package io.millrace.files.flat;

import io.millrace.config.LoadMode;
import io.millrace.files.flat.harden.Destination;
import io.millrace.files.flat.harden.FileName;
import io.millrace.files.flat.layout.DataStageLayout;
import io.millrace.files.flat.layout.Delimiter;
import io.millrace.files.flat.layout.FileLayout;
import io.millrace.files.flat.manifest.DataFileReader;
import io.millrace.files.flat.manifest.Manifest;
import io.millrace.files.flat.manifest.ManifestName;
import io.millrace.files.flat.manifest.Step;
import io.millrace.files.transport.Directory;
import io.millrace.files.transport.FileServer;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Sink;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.state.SharedState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A flat-file target in a directory of its own, with a clock that stands still until it is moved. */
final class FlatFixture {
    static final Delimiter COMMA = new Delimiter(',');
    static final Instant START = Instant.parse("2027-02-03T04:05:06.007Z");

    final Path out;
    Path state;
    SharedState shared;
    FileServer server = FileServer.LOCAL;
    FileLayout layout = dataStage(DataStageLayout.Records.SINGLE, null);
    FileName fileName;
    LoadMode load = LoadMode.INITIAL;
    long rows = 1000;
    Instant now = START;

    FlatFixture(Path home) {
        out = home.resolve("out");
        state = home.resolve("state");
    }

    static DataStageLayout dataStage(DataStageLayout.Records records, String absent) {
        return new DataStageLayout(records, COMMA, Map.of(), absent, true);
    }

    FlatFileTarget target() {
        Clock clock = new Clock() {
            @Override
            public Instant instant() {
                return now;
            }

            @Override
            public ZoneId getZone() {
                return ZoneOffset.UTC;
            }

            @Override
            public Clock withZone(ZoneId zone) {
                throw new UnsupportedOperationException();
            }
        };
        FlatFileSettings settings = new FlatFileSettings(
                new Directory(out.toString(), out),
                null,
                layout,
                new FlatFileSettings.Harden(Duration.ofMinutes(1), rows),
                fileName);
        return new FlatFileTarget(
                settings, load, new Destination(server, out.toString(), "orders.etl"), state, shared, clock);
    }

    Sink open() {
        Sink sink = target().sink();
        sink.open();
        return sink;
    }

    /** Commits and stops cleanly. */
    void deliver(Entry... entries) {
        try (Sink sink = open()) {
            sink.commit(List.of(entries), Bookmark.at("end"), null);
            sink.finish();
        }
    }

    /** What a job sees, by name. */
    SortedMap<String, String> files() {
        SortedMap<String, String> files = new TreeMap<>();
        for (String name : names()) {
            if (!name.startsWith(".") && ManifestName.of(name).isEmpty()) {
                files.put(name, read(name));
            }
        }
        return files;
    }

    String text() {
        return String.join("", files().values());
    }

    List<Manifest> manifests() {
        return names().stream()
                .filter(name -> ManifestName.of(name).isPresent())
                .map(name -> Manifest.FORMAT.read(read(name)))
                .toList();
    }

    /** The changes of the files that manifests list. */
    List<Change> changes() {
        List<Change> changes = new ArrayList<>();
        for (Step.DataFile file : manifests().stream()
                .flatMap(manifest -> manifest.files().stream())
                .toList()) {
            try (DataFileReader reader = new DataFileReader(file, out.resolve(file.name()))) {
                for (Change change = reader.next(); change != null; change = reader.next()) {
                    changes.add(change);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return changes;
    }

    List<String> names() {
        return Stream.of(Objects.requireNonNullElse(out.toFile().list(), new String[0]))
                .sorted()
                .toList();
    }

    private String read(String name) {
        try {
            return Files.readString(out.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
