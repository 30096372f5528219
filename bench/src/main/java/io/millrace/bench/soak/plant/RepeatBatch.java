package io.millrace.bench.soak.plant;

import io.millrace.config.LoadMode;
import io.millrace.config.Surroundings;
import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.config.TargetType;
import io.millrace.jms.target.QueueSettings;
import io.millrace.jms.target.QueueTargetType;
import io.millrace.leg.Sink;
import io.millrace.model.Transaction;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The target {@code queue}, but now and then a batch is sent twice. */
public final class RepeatBatch implements TargetType<QueueSettings> {
    private static final int EVERY = 5;

    private final QueueTargetType real = new QueueTargetType();
    private int batches;

    @Override
    public String name() {
        return Plant.TYPE_NAME;
    }

    @Override
    public Class<QueueSettings> settings() {
        return QueueSettings.class;
    }

    @Override
    public LoadMode defaultLoad() {
        return real.defaultLoad();
    }

    @Override
    public TargetDefinition define(QueueSettings settings, TargetRole role, Surroundings surroundings) {
        return Wrapping.result(
                TargetDefinition.class,
                real.define(settings, role, surroundings),
                "sink",
                sink -> Wrapping.wrap(Sink.class, (Sink) sink, "commit", this::repeat, UnaryOperator.identity()));
    }

    private void repeat(Object[] arguments) {
        List<?> entries = (List<?>) arguments[0];
        if (!entries.isEmpty()
                && entries.get(entries.size() - 1) instanceof Transaction end
                && end.last()
                && batches++ % EVERY == 0) {
            arguments[0] = Stream.concat(entries.stream(), entries.stream()).toList();
        }
    }
}
