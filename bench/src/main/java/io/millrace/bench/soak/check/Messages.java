package io.millrace.bench.soak.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.millrace.bench.soak.source.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Collects changes that come as JSON messages. Any thread may call it. */
public final class Messages {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, List<Event>> byTable = new HashMap<>();

    public synchronized void add(String message) throws IOException {
        JsonNode change = JSON.readTree(message);
        // The last segment of a transaction may be empty.
        if (change.has("op")) {
            JsonNode row = change.has("after") ? change.get("after") : change.get("before");
            byTable.computeIfAbsent(change.get("table").asText(), table -> new ArrayList<>())
                    .add(Event.of(
                            change.get("op").asText(),
                            row.get("id").asText(),
                            row.path("stamp").asText(),
                            row.path("note").textValue()));
        }
    }

    /** See {@link Inbox#take}. */
    public synchronized List<Event> take(String table) {
        return Objects.requireNonNullElse(byTable.remove(table), List.of());
    }
}
