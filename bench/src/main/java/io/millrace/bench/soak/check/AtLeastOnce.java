package io.millrace.bench.soak.check;

import io.millrace.bench.soak.source.Event;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A target must get each of these changes, each row's in order, and nothing that never happened. */
public final class AtLeastOnce implements Check {
    private final Map<Long, Deque<Event>> due = new HashMap<>();
    private final Set<Event> happened;
    private final Inbox inbox;
    private int missing;

    /** @param earlier changes that it has had, which may come again */
    public AtLeastOnce(List<Event> wanted, List<Event> earlier, Inbox inbox) {
        this.inbox = inbox;
        wanted.forEach(event ->
                due.computeIfAbsent(event.id(), id -> new ArrayDeque<>()).add(event));
        happened = new HashSet<>(wanted);
        happened.addAll(earlier);
        missing = wanted.size();
    }

    @Override
    public Optional<String> lacking() throws SQLException, IOException {
        for (Event event : inbox.take()) {
            if (!happened.contains(event)) {
                throw new Failure("it got " + event + ", which the source never committed");
            }
            Deque<Event> ofRow = due.get(event.id());
            if (ofRow != null && event.equals(ofRow.peek())) {
                ofRow.remove();
                missing--;
            }
        }
        return due.values().stream()
                .flatMap(Deque::stream)
                .findFirst()
                .map(event -> missing + " changes have not come in their row's order, such as " + event);
    }
}
