package io.millrace.jms.pipeline;

import io.millrace.config.Broker;
import io.millrace.config.Checkpoints;
import io.millrace.config.Surroundings;
import io.millrace.config.Switchboard;
import io.millrace.jms.provider.BrokerConnection;
import io.millrace.jms.provider.JmsProvider;
import io.millrace.jms.provider.Link;
import io.millrace.jms.provider.QueueUse;
import io.millrace.jms.sending.CheckpointedSink;
import io.millrace.jms.sending.QueueCheckpoints;
import io.millrace.jms.sending.Sender;
import io.millrace.leg.Sink;
import io.millrace.leg.Source;
import io.millrace.model.Position;
import io.millrace.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pipeline's broker: one checkpoint queue for capture, and one queue for each target. */
public final class JmsBroker implements Broker {
    private final JmsProvider provider;

    public JmsBroker(JmsProvider provider) {
        this.provider = provider;
    }

    /** The broker that a source or a target names as its {@code connection}, or else the config's own. */
    public static JmsProvider providerOf(@Nullable String connection, Surroundings surroundings) {
        if (connection != null) {
            return surroundings.connection(connection, BrokerConnection.class).provider();
        }
        if (surroundings.broker() instanceof JmsBroker broker) {
            return broker.provider();
        }
        throw surroundings.invalid("queue", "the broker does not speak JMS", "Name another under 'connection'.");
    }

    public JmsProvider provider() {
        return provider;
    }

    @Override
    public String describe() {
        return provider.describe();
    }

    @Override
    public void start() {
        provider.start();
    }

    @Override
    public Sink fanOut(String pipeline, List<TargetQueue> targets) {
        Sender.Factory senders = (link, streams, unsent) -> {
            List<Outlet> outlets = new ArrayList<>();
            for (TargetQueue target : targets) {
                String name = target.target();
                outlets.add(new Outlet(
                        link, pipeline, target, streamQueue(pipeline, name), streams.get(name), provider.compresses()));
            }
            return new FanOut(outlets, link.comfortableBytes());
        };
        return new CheckpointedSink(provider, checkpointQueue(pipeline), senders, Integer.MAX_VALUE);
    }

    @Override
    public Source reader(String pipeline, String target) {
        return new QueueReader(provider, streamQueue(pipeline, target), pipeline, target);
    }

    @Override
    public Position awaiting(String stream) {
        return new StreamPosition(stream, 0, List.of()).write();
    }

    @Override
    public String describe(Position position) {
        StreamPosition at = StreamPosition.read(position);
        return "message " + (at.sequence() + 1) + " of stream " + at.stream();
    }

    @Override
    public Checkpoints checkpoints(String pipeline, String target) {
        return new QueueCheckpoints(provider, pipeline, target);
    }

    @Override
    public Optional<Switchboard> switchboard() {
        return provider.switchboard();
    }

    @Override
    public Backlog backlog(String pipeline, String target) {
        if (provider.neverUsed()) {
            return new Backlog(0, 0);
        }
        String queue = streamQueue(pipeline, target).name();
        try (Link link = provider.connect()) {
            long messages = link.count(queue).orElse(0);
            return new Backlog(messages, messages == 0 ? 0 : link.bytes(queue).orElse(0));
        }
    }

    @Override
    public List<Problem> check(String pipeline, List<TargetQueue> targets) {
        return provider.check(queues(pipeline, targets));
    }

    @Override
    public List<String> plan(String pipeline, List<TargetQueue> targets) {
        return provider.plan(queues(pipeline, targets));
    }

    @Override
    public List<String> remove(String pipeline, List<TargetQueue> targets) {
        return provider.remove(queues(pipeline, targets));
    }

    @Override
    public void close() {
        provider.close();
    }

    private List<QueueUse> queues(String pipeline, List<TargetQueue> targets) {
        return Stream.concat(
                        Stream.of(checkpointQueue(pipeline)),
                        targets.stream().map(target -> streamQueue(pipeline, target.target())))
                .toList();
    }

    private QueueUse checkpointQueue(String pipeline) {
        return new QueueUse(provider.ownQueue(pipeline, "checkpoint"), QueueUse.Role.CHECKPOINT);
    }

    private QueueUse streamQueue(String pipeline, String target) {
        return new QueueUse(provider.ownQueue(pipeline, "to", target), QueueUse.Role.STREAM);
    }
}
