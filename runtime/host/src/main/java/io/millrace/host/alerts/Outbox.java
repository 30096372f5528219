package io.millrace.host.alerts;

import io.millrace.config.Messenger.Bulletin;
import io.millrace.problem.ProblemException;
import io.millrace.state.Board;
import io.millrace.stored.StoredFormat;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One alert's raised alarms and unsent messages, by what they are about. Any thread may call. */
final class Outbox {
    private static final StoredFormat<Page> FORMAT = new StoredFormat<>("record of alerts", 1, Page.class);
    private static final int MOST_UNSENT = 100;
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);

    private final String alert;
    private final Board board;
    private final Map<String, Page> pages = new HashMap<>();
    // A record that could not be read is not written over.
    private final Set<String> read = new HashSet<>();

    record Page(Set<String> raised, List<Bulletin> unsent) {
        static final Page EMPTY = new Page(Set.of(), List.of());

        Page with(Set<String> nowRaised, Bulletin bulletin) {
            return new Page(
                    nowRaised,
                    Stream.concat(unsent.stream().skip(unsent.size() < MOST_UNSENT ? 0 : 1), Stream.of(bulletin))
                            .toList());
        }
    }

    Outbox(String alert, Board board) {
        this.alert = alert;
        this.board = board;
    }

    /** Takes over what an earlier process left. */
    synchronized Page open(String subject) {
        if (!read.contains(subject)) {
            try {
                read(subject);
            } catch (ProblemException e) {
                if (pages.putIfAbsent(subject, Page.EMPTY) == null) {
                    LOG.warn("{}", e.problem().at("alert " + alert));
                }
            }
        }
        return pages.getOrDefault(subject, Page.EMPTY);
    }

    /** Leaves the subject to another process. */
    synchronized void leave(String subject) {
        pages.remove(subject);
        read.remove(subject);
    }

    /** Has the message sent only if the alarm changes. */
    synchronized void set(String subject, String alarm, boolean raised, Supplier<Bulletin> message) {
        Page page = open(subject);
        Set<String> next = new HashSet<>(page.raised);
        if (raised ? next.add(alarm) : next.remove(alarm)) {
            keep(subject, page.with(next, message.get()));
        }
    }

    /** Throws unless the message is durable. */
    synchronized void add(String subject, Bulletin message) {
        if (!read.contains(subject)) {
            read(subject);
        }
        Page page = open(subject);
        Page next = page.with(page.raised, message);
        board.write(name(subject), FORMAT.write(next));
        pages.put(subject, next);
    }

    synchronized Optional<Bulletin> oldest() {
        return pages.values().stream()
                .flatMap(page -> page.unsent.stream().limit(1))
                .min(Comparator.comparing(bulletin -> Instant.parse(bulletin.time())));
    }

    synchronized void sent(Bulletin message) {
        Map.copyOf(pages).forEach((subject, page) -> {
            List<Bulletin> rest = new ArrayList<>(page.unsent);
            if (rest.remove(message)) {
                keep(subject, new Page(page.raised, rest));
            }
        });
    }

    private void read(String subject) {
        Page stored = board.read(name(subject)).map(FORMAT::read).orElse(Page.EMPTY);
        Page since = pages.getOrDefault(subject, Page.EMPTY);
        Page both = new Page(
                Stream.concat(stored.raised.stream(), since.raised.stream()).collect(Collectors.toSet()),
                Stream.concat(stored.unsent.stream(), since.unsent.stream()).toList());
        read.add(subject);
        if (both.equals(stored)) {
            pages.put(subject, both);
        } else {
            keep(subject, both);
        }
    }

    /** A full disk is just what people must hear of, so a failure to store stops no message. */
    private void keep(String subject, Page page) {
        pages.put(subject, page);
        try {
            if (read.contains(subject)) {
                board.write(name(subject), FORMAT.write(page));
            }
        } catch (ProblemException e) {
            LOG.warn("{}", e.problem().at("alert " + alert));
        }
    }

    private String name(String subject) {
        return Board.name("alerts", alert + "/" + subject);
    }
}
