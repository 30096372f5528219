package io.millrace.jdbc.log;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.millrace.model.Audience;
import io.millrace.model.LoadScope;
import java.util.List;
import java.util.Objects;

/** {@link Loads} as a position holds them. Tables go by their {@link TableIds}. */
public record StoredLoads(
        List<Group> groups,
        List<Progress> progress,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<LoadScope> scopes) {
    public static final StoredLoads NONE = new StoredLoads(List.of(), List.of(), List.of());

    public StoredLoads {
        // A position leaves out that it has no scopes.
        scopes = Objects.requireNonNullElse(scopes, List.of());
    }

    public enum Phase {
        /** Its rows are due, in key order, from its cursor on. */
        DUE,
        /** The same, after another begin mark: what the log has told of it so far may no longer be true. */
        AGAIN,
        /** It must be begun again and come whole from one snapshot. */
        WHOLE,
        DONE
    }

    /** The targets that a table is loaded for, by {@link Reason}, and how far it is. */
    public record Standing(Audience initial, Audience refresh, Phase phase) {
        Standing in(Phase next) {
            return new Standing(initial, refresh, next);
        }

        Audience audience() {
            return initial.and(refresh);
        }
    }

    /** @param tables ids, end to end */
    public record Group(Standing standing, String tables) {}

    public record Progress(String table, long rows, List<String> cursor, List<List<String>> moved) {}
}
