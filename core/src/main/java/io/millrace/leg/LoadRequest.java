package io.millrace.leg;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.millrace.model.Audience;
import io.millrace.model.LoadScope;
import io.millrace.model.Reason;
import io.millrace.model.TableName;
import java.util.List;
import java.util.Objects;

/**
 * Asks a source to load tables for some targets.
 *
 * @param tables names as {@link TableName#toString} writes them; empty for every table
 * @param scopes for some of them, the only rows that are wanted. A table that is loading already is loaded whole.
 */
public record LoadRequest(
        String id,
        Reason reason,
        Audience audience,
        List<String> tables,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<LoadScope> scopes) {
    public LoadRequest {
        tables = List.copyOf(tables);
        // A stored request leaves out that it has no scopes.
        scopes = List.copyOf(Objects.requireNonNullElse(scopes, List.of()));
    }

    /** For whole tables. */
    public LoadRequest(String id, Reason reason, Audience audience, List<String> tables) {
        this(id, reason, audience, tables, List.of());
    }

    public boolean includes(TableName table) {
        return tables.isEmpty() || tables.contains(table.toString());
    }
}
