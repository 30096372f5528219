package io.millrace.bench.soak.check;

import io.millrace.bench.soak.source.Event;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** A target must get these changes and no others, in this order. */
public final class ExactlyOnce implements Check {
    private final List<Event> wanted;
    private final Inbox inbox;
    private int arrived;

    public ExactlyOnce(List<Event> wanted, Inbox inbox) {
        this.wanted = wanted;
        this.inbox = inbox;
    }

    @Override
    public Optional<String> lacking() throws SQLException, IOException {
        for (Event event : inbox.take()) {
            if (arrived == wanted.size() || !event.equals(wanted.get(arrived))) {
                throw new Failure("change %d of %d is %s%s, where %s is due"
                        .formatted(
                                arrived + 1,
                                wanted.size(),
                                event,
                                remark(event),
                                arrived == wanted.size() ? "nothing" : wanted.get(arrived)));
            }
            arrived++;
        }
        return arrived == wanted.size()
                ? Optional.empty()
                : Optional.of("it has " + arrived + " of " + wanted.size() + " changes");
    }

    private String remark(Event event) {
        if (wanted.subList(0, arrived).contains(event)) {
            return " (a repeat)";
        }
        return wanted.contains(event) ? " (a later one: changes are lost or out of order)" : " (not of this round)";
    }
}
