package io.millrace.jdbc.log;

import static java.util.Objects.requireNonNull;

import io.millrace.expressions.ScopeCondition;
import io.millrace.jdbc.fit.Plain;
import io.millrace.model.Change;
import io.millrace.model.Kind;
import io.millrace.model.LoadScope;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Picks, among the rows that a source reads, those of a load's scope. */
final class Confinement {
    private static final Set<Kind> ASKED_FOR = EnumSet.of(
            Kind.INT16,
            Kind.INT32,
            Kind.INT64,
            Kind.DECIMAL,
            Kind.TEXT,
            Kind.BYTES,
            Kind.UUID,
            Kind.DATE,
            Kind.TIMESTAMP,
            Kind.TIMESTAMPTZ);

    private final LoadScope scope;
    private @Nullable Table shape;
    private Predicate<Row> chosen = row -> true;

    Confinement(LoadScope scope) {
        this.scope = scope;
    }

    /** The scope's keys, if the table can be asked for just those; else none. */
    static List<List<String>> keysToRead(LoadScope scope, Table table) {
        if (scope.condition() != null || !scope.columns().equals(table.key())) {
            return List.of();
        }
        List<Kind> kinds = kinds(table, scope.fieldsIn(table).orElseThrow());
        return ASKED_FOR.containsAll(kinds)
                ? scope.keys().stream()
                        .filter(key -> IntStream.range(0, key.size())
                                .allMatch(part -> Plain.isValue(kinds.get(part), key.get(part))))
                        .toList()
                : List.of();
    }

    LoadScope scope() {
        return scope;
    }

    /** @param rows of one shape */
    List<Change> among(List<Change> rows) {
        Table table = rows.get(0).table();
        if (!table.equals(shape)) {
            shape = table;
            chosen = scope.condition() == null ? hasKey(table) : new ScopeCondition(scope, table)::mayHold;
        }
        return rows.stream()
                .filter(row -> chosen.test(requireNonNull(row.after())))
                .toList();
    }

    // A chosen row that is not loaded is removed, so a key is known in any spelling.
    private Predicate<Row> hasKey(Table table) {
        int[] fields = scope.fieldsIn(table).orElse(null);
        if (fields == null) {
            return row -> true;
        }
        List<Kind> kinds = kinds(table, fields);
        Set<Row> keys = scope.keys().stream()
                .map(key -> plain(kinds, Row.of(key.toArray(String[]::new))))
                .collect(Collectors.toSet());
        return row -> {
            Row key = row.project(fields);
            return key.hasAbsent() || keys.contains(plain(kinds, key));
        };
    }

    private static Row plain(List<Kind> kinds, Row key) {
        RowBuilder plain = new RowBuilder();
        for (int part = 0; part < key.size(); part++) {
            String text = key.text(part);
            plain.add(text == null ? null : Plain.of(kinds.get(part), text));
        }
        return plain.build();
    }

    private static List<Kind> kinds(Table table, int[] fields) {
        return Arrays.stream(fields)
                .mapToObj(field -> table.columns().get(field).kind())
                .toList();
    }
}
