package io.millrace.postgresql.apply;

import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Step;
import io.millrace.jdbc.dialect.Writer;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Oid;
import org.postgresql.util.PGobject;

/** Writes sets through COPY and through statements over arrays, which the driver keeps prepared. */
final class PostgresWriter implements Writer {
    // Below this, COPY's extra round trip and planning cost more than it saves.
    private static final int FEWEST_COPIED = 48;
    // Each choice of absent fields is a form of its own.
    private static final int MOST_FORMS = 100;
    private static final Set<Kind> SELECTIVE = Set.of(
            Kind.INT32, Kind.INT64, Kind.UUID, Kind.TIMESTAMP, Kind.TIMESTAMPTZ, Kind.TEXT, Kind.DECIMAL, Kind.DATE);

    private final Connection connection;
    private final CopyStream copies;
    private final Map<Layout, Map<Form, Optional<String>>> worded = new WeakHashMap<>();

    /** What a step's statement depends on, besides its layout. */
    private record Form(Step.Action action, List<Integer> fields) {}

    PostgresWriter(Connection connection) throws SQLException {
        BaseConnection driver = connection.unwrap(BaseConnection.class);
        driver.getQueryExecutor().addBinarySendOid(Oid.TEXT_ARRAY);
        TypedArray.arrayTypes().forEach(driver.getQueryExecutor()::addBinarySendOid);
        this.connection = connection;
        this.copies = new CopyStream(driver.getCopyAPI());
    }

    @Override
    public long run(Step step) throws SQLException {
        if (step.action() == Step.Action.INSERT && step.size() >= FEWEST_COPIED) {
            return copies.copy(step);
        }
        Map<Form, Optional<String>> forms = worded.computeIfAbsent(step.layout(), layout -> new HashMap<>());
        if (forms.size() > MOST_FORMS) {
            forms.clear();
        }
        Optional<String> sql = forms.computeIfAbsent(
                new Form(step.action(), Arrays.stream(step.fields()).boxed().toList()),
                form -> new RowStatements(step.layout()).alone(step));
        if (sql.isEmpty()) {
            return runTogether(List.of(step))[0];
        }
        try (PreparedStatement statement = connection.prepareStatement(sql.get())) {
            bind(statement, 1, step);
            return statement.executeLargeUpdate();
        }
    }

    @Override
    public long[] runTogether(List<Step> steps) throws SQLException {
        Chain chain = new Chain();
        steps.forEach(step -> new RowStatements(step.layout()).addTo(chain, step));
        try (PreparedStatement statement = connection.prepareStatement(chain.sql())) {
            int next = 1;
            for (Step step : steps) {
                next = bind(statement, next, step);
            }
            long[] counts = new long[steps.size()];
            try (ResultSet rows = statement.executeQuery()) {
                for (int index = 0; rows.next(); index++) {
                    counts[index] = rows.getLong(1);
                }
            }
            return counts;
        }
    }

    @Override
    public Set<Row> held(Layout layout, List<Row> keys) throws SQLException {
        Set<Row> held = new HashSet<>();
        try (PreparedStatement query = search(new RowStatements(layout).held(), layout, keys);
                ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                held.add(keys.get(rows.getInt(1) - 1));
            }
        }
        return held;
    }

    @Override
    public Map<Integer, Row> locate(Layout layout, List<Row> identities) throws SQLException {
        int[] identity = layout.identity();
        Predicate<Integer> indexed = part -> RowStatements.leadsAnIndex(layout, identity[part]);
        // Only columns whose type surely has an equality and a hash.
        List<Integer> usable = IntStream.range(0, identity.length)
                .filter(part -> SELECTIVE.contains(layout.kind(identity[part]))
                        && layout.kind(identity[part])
                                == layout.column(identity[part]).type().kind()
                        && !layout.column(identity[part]).base().equals("money")
                        && identities.stream().noneMatch(row -> row.isNull(part)))
                .boxed()
                .toList();
        int narrowing = usable.stream().filter(indexed).findFirst().orElse(usable.isEmpty() ? -1 : usable.get(0));
        String sql = new RowStatements(layout).locate(narrowing, narrowing >= 0 && indexed.test(narrowing));
        Map<Integer, Row> addresses = new HashMap<>();
        try (PreparedStatement query = search(sql, layout, identities);
                ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                addresses.put(rows.getInt(1) - 1, Row.of(rows.getString(2), rows.getString(3)));
            }
        }
        return addresses;
    }

    @Override
    public void tryValue(Layout layout, Row row, int field) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(new RowStatements(layout).tryValue(field))) {
            query.setObject(1, new TextArray(List.of(row), field, layout.kind(field)));
            query.execute();
        }
    }

    private PreparedStatement search(String sql, Layout layout, List<Row> identities) throws SQLException {
        PreparedStatement query = connection.prepareStatement(sql);
        int[] identity = layout.identity();
        for (int part = 0; part < identity.length; part++) {
            query.setObject(part + 1, new TextArray(identities, part, layout.kind(identity[part])));
        }
        query.setInt(identity.length + 1, identities.size());
        return query;
    }

    private static int bind(PreparedStatement statement, int first, Step step) throws SQLException {
        Layout layout = step.layout();
        int next = first;
        int originParts = step.origins().isEmpty() ? 0 : step.origins().get(0).size();
        for (int part = 0; part < originParts; part++) {
            statement.setObject(
                    next++,
                    layout.source().hasKey()
                            ? array(step.origins(), part, layout, layout.identity()[part])
                            : new TextArray(step.origins(), part, Kind.TEXT));
        }
        for (int field : step.fields()) {
            statement.setObject(next++, array(step.rows(), field, layout, field));
        }
        return next;
    }

    /** One part of each row, which holds values of the given field. The statements' casts take either kind of array. */
    private static PGobject array(List<Row> rows, int part, Layout layout, int field) {
        return BinaryForm.of(layout.kind(field), layout.column(field).base())
                .flatMap(form -> TypedArray.of(rows, part, form))
                .orElseGet(() -> new TextArray(rows, part, layout.kind(field)));
    }
}
