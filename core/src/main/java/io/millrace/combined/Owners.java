package io.millrace.combined;

import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import java.util.HashMap;
import java.util.Map;

/** Keeps two sources from giving tables of one name, whose loads would remove each other's rows. */
final class Owners {
    private final Map<TableName, String> sources = new HashMap<>();

    void claim(TableName table, String source) {
        String first = sources.putIfAbsent(table, source);
        if (first != null && !first.equals(source)) {
            throw Problem.lasting(
                            "same-table",
                            "sources " + first + " and " + source + " both have a table " + table,
                            "Leave it out of one of them. To gather tables of one name, use a pipeline without 'combine'.")
                    .exception();
        }
    }
}
