package io.millrace.bench.soak.check;

import static java.util.Objects.requireNonNull;

import io.millrace.bench.soak.source.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A job that reads one table's DataStage files in the order of their numbers, and deletes them. */
public final class FlatFiles implements Inbox {
    private static final int JOURNAL_FIELDS = 4;
    private static final Map<String, String> OPERATIONS = Map.of("I", "insert", "U", "update", "D", "delete");
    private static final Pattern FIELD = Pattern.compile("\\G(?:\"((?:[^\"]++|\"\")*+)\"|[^,\n]*+)([,\n])");

    private final Path directory;
    private final String table;
    private long read;

    public FlatFiles(Path directory, String table) {
        this.directory = directory;
        this.table = table;
    }

    @Override
    public List<Event> take() throws IOException {
        List<Event> events = new ArrayList<>();
        for (; Files.exists(next()); read++) {
            Path file = next();
            List<@Nullable String> fields = new ArrayList<>();
            for (Matcher field = FIELD.matcher(Files.readString(file)); field.find(); ) {
                String quoted = field.group(1);
                fields.add(quoted == null ? null : quoted.replace("\"\"", "\""));
                if (field.group(2).equals("\n")) {
                    events.add(event(fields));
                    fields.clear();
                }
            }
            Files.delete(file);
        }
        return events;
    }

    private Path next() {
        return directory.resolve(String.format(Locale.ROOT, "%s.%010d", table, read + 1));
    }

    private static Event event(List<@Nullable String> fields) {
        String operation = requireNonNull(OPERATIONS.get(fields.get(2)), "a record of an unknown kind");
        int row = JOURNAL_FIELDS + (operation.equals("delete") ? 0 : (fields.size() - JOURNAL_FIELDS) / 2);
        return Event.of(operation, requireNonNull(fields.get(row)), fields.get(row + 1), fields.get(row + 2));
    }
}
