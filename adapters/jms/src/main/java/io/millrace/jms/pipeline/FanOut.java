package io.millrace.jms.pipeline;

import io.millrace.jms.sending.Sender;
import io.millrace.jms.sending.StreamState;
import io.millrace.leg.Source;
import io.millrace.model.Audience;
import io.millrace.model.Entry;
import io.millrace.model.StreamStart;
import io.millrace.problem.Problem;
import io.millrace.xml.ChangesWriter;
import io.millrace.xml.Packer;
import jakarta.jms.JMSException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies each entry to the queues of its audience. A run of entries with one audience is encoded once. */
final class FanOut implements Sender {
    // Each run is a message, and a transaction takes only so many. Past this, each target's are packed apart.
    private static final int MOST_SHARED_RUNS = 16;

    private final List<Outlet> outlets;
    private final List<Outlet> recipients = new ArrayList<>();
    private final Packer<JMSException> packer;
    private @Nullable Instant stamp;

    FanOut(List<Outlet> outlets, int messageBytes) {
        Packer.Limits limits = new Packer.Limits(messageBytes / 2, messageBytes, Source.BATCH_CHANGES);
        this.packer = new Packer<>(ChangesWriter.compact(), limits, 0, (message, unused) -> copy(message));
        this.outlets = outlets;
    }

    @Override
    public Map<String, StreamState> send(List<Entry> entries, @Nullable Instant caughtUpTo) throws JMSException {
        if (runs(entries) <= MOST_SHARED_RUNS) {
            pack(outlets, entries, caughtUpTo);
        } else {
            for (Outlet outlet : outlets) {
                pack(List.of(outlet), entries, caughtUpTo);
            }
        }
        Map<String, StreamState> streams = new HashMap<>();
        for (Outlet outlet : outlets) {
            outlet.stream().ifPresent(stream -> streams.put(outlet.target(), stream));
        }
        return streams;
    }

    @Override
    public Map<String, Problem> detached() {
        Map<String, Problem> detached = new HashMap<>();
        for (Outlet outlet : outlets) {
            outlet.detachment().ifPresent(problem -> detached.put(outlet.target(), problem));
        }
        return detached;
    }

    private static int runs(List<Entry> entries) {
        int runs = 0;
        Audience audience = null;
        for (Entry entry : entries) {
            if (!entry.audience().equals(audience)) {
                audience = entry.audience();
                runs++;
            }
        }
        return runs;
    }

    private void pack(List<Outlet> group, List<Entry> entries, @Nullable Instant caughtUpTo) throws JMSException {
        stamp = null;
        recipients.clear();
        Audience audience = null;
        List<Outlet> included = List.of();
        for (Entry entry : entries) {
            if (!entry.audience().equals(audience)) {
                audience = entry.audience();
                included = group.stream()
                        .filter(outlet -> entry.audience().includes(outlet.target()))
                        .toList();
                if (!(entry instanceof StreamStart) && !included.isEmpty() && !included.equals(recipients)) {
                    address(included);
                }
            }
            if (entry instanceof StreamStart start) {
                open(included, start);
                audience = null;
            } else if (!included.isEmpty() && !recipients.isEmpty()) {
                packer.add(entry);
            }
        }
        // Only a target's last message may say that it has caught up.
        stamp = caughtUpTo;
        packer.flush();
        for (Outlet outlet : group) {
            if (!recipients.contains(outlet)) {
                outlet.beat(caughtUpTo);
            }
        }
    }

    private void open(List<Outlet> included, StreamStart start) throws JMSException {
        packer.flush();
        recipients.clear();
        for (Outlet outlet : included) {
            outlet.open(start);
        }
    }

    private void address(List<Outlet> included) throws JMSException {
        packer.flush();
        recipients.clear();
        for (Outlet outlet : included) {
            if (outlet.admits()) {
                recipients.add(outlet);
            }
        }
    }

    private void copy(ChangesWriter message) throws JMSException {
        for (Outlet outlet : recipients) {
            outlet.send(message, stamp);
        }
    }
}
