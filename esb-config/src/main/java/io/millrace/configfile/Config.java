package io.millrace.configfile;

import io.millrace.config.Broker;
import io.millrace.config.TwoWay;
import io.millrace.configfile.operations.Operations;
import io.millrace.state.SharedState;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A config file that was read and found valid. Nothing has been connected to or started. */
public record Config(
        Path file,
        Path stateDirectory,
        @Nullable SharedState sharedState,
        Broker broker,
        ConsoleSettings console,
        List<Pipeline> pipelines,
        Operations operations) {
    public Config {
        pipelines = List.copyOf(pipelines);
    }

    /** The pipelines that the same entry of the file makes, in order, with this one among them. */
    public List<Pipeline> entryOf(Pipeline pipeline) {
        return pipelines.stream()
                .filter(other -> other.origin().entry().equals(pipeline.origin().entry()))
                .toList();
    }

    /** The other direction of two-way replication. */
    public Optional<Pipeline> opposite(Pipeline pipeline) {
        TwoWay twoWay = pipeline.origin().twoWay();
        return pipelines.stream()
                .filter(other -> twoWay != null && other.name().equals(twoWay.opposite()))
                .findFirst();
    }
}
