package io.millrace.jms.target;

import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.jms.provider.JmsProvider;
import io.millrace.jms.provider.Link;
import io.millrace.jms.provider.QueueUse;
import io.millrace.jms.sending.CheckpointedSink;
import io.millrace.jms.sending.QueueCheckpoints;
import io.millrace.jms.sending.Sender;
import io.millrace.jms.sending.StreamState;
import io.millrace.jms.sending.Unsent;
import io.millrace.leg.Sink;
import io.millrace.leg.Source;
import io.millrace.messages.body.Composer;
import io.millrace.model.LoadScope;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A configured {@code queue} target. Its checkpoint lies on the same broker as its queue. */
final class QueueTarget implements TargetDefinition, Sender.Factory {
    private final JmsProvider provider;
    private final QueueSettings settings;
    private final TargetRole role;
    private final List<QueueUse> queues;
    private final QueueUse checkpoint;

    QueueTarget(JmsProvider provider, QueueSettings settings, TargetRole role) {
        this.provider = provider;
        this.settings = settings;
        this.role = role;
        this.checkpoint = QueueCheckpoints.queueOf(provider, role.pipeline(), role.target());
        this.queues =
                Stream.concat(Stream.of(checkpoint), settings.queues().stream()).toList();
    }

    @Override
    public Sink sink() {
        return new CheckpointedSink(provider, checkpoint, this, Source.BATCH_CHANGES);
    }

    @Override
    public Sender resume(Link link, Map<String, StreamState> streams, List<Unsent> unsent) throws JMSException {
        provider.start();
        return new Publisher(link, settings, role, streams, unsent);
    }

    @Override
    public boolean reachesConsumers() {
        return true;
    }

    @Override
    public List<Problem> check(List<Table> tables) {
        return Stream.concat(
                        provider.check(queues).stream(),
                        Composer.check(settings, role, tables, (table, route) -> {}).stream())
                .toList();
    }

    @Override
    public boolean needsOldRows(Table table) {
        return settings.readsOldValues(table);
    }

    @Override
    public Optional<String> obstacleToPartialLoad(Table table, LoadScope scope) {
        return Optional.empty();
    }

    @Override
    public List<String> plan(List<Table> tables) {
        return provider.plan(queues);
    }

    @Override
    public String describe() {
        return "queue " + settings.queue() + " on " + provider.describe();
    }

    @Override
    public List<String> remove() {
        return provider.remove(List.of(checkpoint));
    }
}
