package io.millrace.configfile;

import io.millrace.config.Broker;
import io.millrace.configfile.operations.Operations;
import io.millrace.state.SharedState;
import java.nio.file.Path;
import java.util.List;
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
}
