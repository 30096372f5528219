package io.millrace.bench.soak.rig;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/** One log of what the soak did and what Millrace said. Any thread may call it. */
public final class Timeline {
    private static final int KEPT_LINES = 60;

    private final Path file;
    private final Instant start = Instant.now();
    private final Deque<String> last = new ArrayDeque<>();

    public Timeline(Path file) throws IOException {
        this.file = Files.writeString(file, "");
    }

    public synchronized void add(String text) {
        String line = elapsed() + " " + text;
        last.add(line);
        if (last.size() > KEPT_LINES) {
            last.remove();
        }
        try {
            Files.writeString(file, line + "\n", StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String elapsed() {
        Duration time = Duration.between(start, Instant.now());
        return String.format(
                Locale.ROOT, "%02d:%02d.%d", time.toMinutes(), time.toSecondsPart(), time.toMillisPart() / 100);
    }

    public synchronized String end() {
        return String.join("\n", last);
    }

    public Path file() {
        return file;
    }
}
