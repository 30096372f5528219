package io.millrace.model;

import java.util.List;

/**
 * Every row of these tables has been loaded or logged since their {@link LoadBegin}; any other row of its scope is gone from the
 * source. All tables that are loading for a target end in one mark, so that they agree with each other here.
 */
public record LoadEnd(List<TableName> tables, Audience audience) implements Entry {
    public LoadEnd {
        tables = List.copyOf(tables);
    }
}
