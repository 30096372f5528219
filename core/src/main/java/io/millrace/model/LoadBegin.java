package io.millrace.model;

import java.util.List;
import java.util.Optional;

/**
 * Starts a load. Until their {@link LoadEnd}, loaded rows and logged changes of these tables arrive mixed, each true at
 * its place in the stream. A logged change may therefore meet no row, and a loaded row may meet one. An update with
 * absent fields that meets no row may be dropped: the source will load that row later.
 *
 * <p>For a table that is already loading, the load starts again and what it has gathered is void. A table with no key
 * is always begun again just before its rows, unless nothing has come since its begin mark.
 *
 * @param id the id of the request that this answers, or one of the source's own
 * @param scopes for some of the tables, the rows that the load is confined to
 */
public record LoadBegin(String id, Reason reason, List<Table> tables, Audience audience, List<LoadScope> scopes)
        implements Entry {
    public LoadBegin {
        tables = List.copyOf(tables);
        scopes = List.copyOf(scopes);
    }

    /** For whole tables. */
    public LoadBegin(String id, Reason reason, List<Table> tables, Audience audience) {
        this(id, reason, tables, audience, List.of());
    }

    public Optional<LoadScope> scopeOf(Table table) {
        return LoadScope.of(table.name(), scopes);
    }
}
