package io.millrace.bench.soak.plant;

import io.millrace.config.SourceDefinition;
import io.millrace.config.SourceType;
import io.millrace.config.Surroundings;
import io.millrace.jdbc.log.LogSettings;
import io.millrace.jdbc.log.LogSourceType;
import io.millrace.leg.Source;
import io.millrace.model.Batch;
import java.util.Optional;

/** The source {@code log}, but each batch is acknowledged as soon as it is read. */
public final class EarlyAcknowledge implements SourceType<LogSettings> {
    @Override
    public String name() {
        return Plant.TYPE_NAME;
    }

    @Override
    public Class<LogSettings> settings() {
        return LogSettings.class;
    }

    @Override
    public SourceDefinition define(LogSettings settings, String pipeline, Surroundings surroundings) {
        SourceDefinition real = new LogSourceType().define(settings, pipeline, surroundings);
        return Wrapping.result(SourceDefinition.class, real, "source", source -> hasty((Source) source));
    }

    private static Source hasty(Source real) {
        return Wrapping.result(Source.class, real, "poll", polled -> {
            ((Optional<?>) polled).ifPresent(batch -> real.acknowledge(((Batch) batch).position()));
            return polled;
        });
    }
}
