package io.millrace.transform.service;

/** The paths below {@code result}, each of which is a column of what a service's answer becomes. */
final class Paths {
    private Paths() {}

    /** Whether the answer has the path, and the value there. */
    record Found(boolean present, @Nullable String value) {}

    static List<String> of(Column column) {
        return column.name().isEmpty() ? List.of() : List.of(column.name().split(Expression.PATH_SEPARATOR, -1));
    }

    /** A path that the answer lacks is NULL. Empty if it lacks them all, as an error's body does. */
    static Optional<Row> row(Table wanted, Function<List<String>, Found> values) {
        RowBuilder row = new RowBuilder();
        boolean any = wanted.columns().isEmpty();
        for (Column column : wanted.columns()) {
            Found found = values.apply(of(column));
            any |= found.present;
            row.add(found.value);
        }
        return any ? Optional.of(row.build()) : Optional.empty();
    }
}
