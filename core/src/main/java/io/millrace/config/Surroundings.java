package io.millrace.config;

import io.millrace.problem.ProblemException;
import io.millrace.state.SharedState;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rest of the config, as a source or a target sees it while it is being defined. */
public interface Surroundings {
    /** The named connection's settings. Throws a problem that names the line if it is missing or of another kind. */
    <C> C connection(String name, Class<C> kind);

    /** The config's {@code broker}. */
    Broker broker();

    /** Where a target that cannot keep its own bookmark has it kept. */
    default Checkpoints checkpoints(TargetRole role) {
        return broker().checkpoints(role.pipeline(), role.target());
    }

    /** Where a relative path starts that is part of another value, such as a URL. */
    default Path configDirectory() {
        return Path.of("").toAbsolutePath();
    }

    /**
     * The pipelines that write to this one's source what they read from its targets, each with the names of those
     * targets. Systems are told apart by their connections' URLs. To be asked only after every definition is made.
     */
    default Map<String, Set<String>> loops(String pipeline) {
        return Map.of();
    }

    /** See {@link TwoWay#opposite}; empty for a pipeline that goes one way. */
    default Optional<String> opposite(String pipeline) {
        return Optional.empty();
    }

    /** May not exist yet. */
    Path stateDirectory();

    /** Where what is in the state directory has a copy that other machines can reach. */
    default @Nullable SharedState sharedState() {
        return null;
    }

    /** One instance for all the definitions that are made of this target, as one is for each of a pipeline's sources. */
    default <T> T shared(Class<T> kind, Supplier<T> first) {
        return first.get();
    }

    /** One instance for all of the config's definitions. */
    default <T> T common(Class<T> kind, Supplier<T> first) {
        return first.get();
    }

    /** A problem to throw, placed at the line of one of the caller's own keys. */
    ProblemException invalid(String key, String cause, String fix);
}
