package io.millrace.jdbc.reading;

import io.millrace.jdbc.dialect.Hashing;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Selection;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.fit.Plain;
import io.millrace.jdbc.fit.Types;
import io.millrace.jdbc.mode.Shapes;
import io.millrace.jdbc.shape.Columns;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.problem.ProblemException;
import io.millrace.reading.Chunks;
import io.millrace.reading.Rows;
import io.millrace.reading.Sums;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one table that count. Each read is a transaction of its own, so none is left open. */
public final class TableRows implements Rows {
    private static final String ALIAS = "t";
    private static final int KEYS_AT_ONCE = 250;
    private static final int ROWS_AT_ONCE = 2000;

    private final Session session;
    private final Table shape;
    private final Layout layout;
    private final Choice choice;

    /**
     * Which rows count.
     *
     * @param marks further columns, with the values that they must have
     * @param condition SQL that the rows must meet
     * @param test what they must meet besides
     */
    public record Choice(
            Map<Column, String> marks,
            @Nullable String condition,
            @Nullable Predicate<Row> test) {}

    public TableRows(Session session, Table shape, TargetTable stored, Choice choice) {
        this.session = session;
        this.shape = shape;
        this.choice = choice;
        List<Column> columns = new ArrayList<>(shape.columns());
        columns.addAll(choice.marks.keySet());
        this.layout = Columns.layout(
                new Table(shape.name(), columns, shape.key(), shape.dialect(), shape.userTypes()), stored);
    }

    @Override
    public Table shape() {
        return shape;
    }

    @Override
    public void scan(Consumer<Row> each) {
        read(() -> select(List.of(), each));
    }

    @Override
    public void find(List<Row> keys, Consumer<Row> each) {
        int[] key = Shapes.fields(shape, shape.key());
        // A wider column may hold a key that is no value of the shape's, and cannot be asked for as one.
        if (choice.condition != null || !keys.stream().allMatch(row -> isValue(key, row))) {
            scan(each);
            return;
        }
        int[] own = IntStream.range(0, shape.columns().size()).toArray();
        int[] fields = IntStream.concat(
                        Arrays.stream(key),
                        IntStream.range(own.length, layout.source().columns().size()))
                .toArray();
        List<Row> sought =
                keys.stream().filter(row -> canHold(key, row)).map(this::marked).toList();
        Consumer<Row> counting = counting(each);
        read(() -> {
            Portions portions = new Portions(KEYS_AT_ONCE);
            for (int first = 0; first < sought.size(); portions.next()) {
                List<Row> some = sought.subList(first, Math.min(sought.size(), first + portions.size()));
                first += some.size();
                for (List<Row> found :
                        session.reader().find(layout, fields, some, true).values()) {
                    for (Row row : found) {
                        portions.add(row);
                        counting.accept(row.project(own));
                    }
                }
            }
        });
    }

    @Override
    public Optional<Chunks> chunks(int[] key, int[] fields) {
        if (choice.test != null || !Arrays.stream(fields).allMatch(layout::has)) {
            return Optional.empty();
        }
        try {
            return session.reader().hashing(columns(key), columns(fields)).map(Hashed::new);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private final class Hashed implements Chunks {
        private final Hashing hashing;

        Hashed(Hashing hashing) {
            this.hashing = hashing;
        }

        @Override
        public String method() {
            return hashing.method();
        }

        @Override
        public Sums sums() {
            Sums sums = new Sums();
            read(() -> {
                session.execute(hashing.setUp());
                try (PreparedStatement query = session.reader().stream("SELECT " + hashing.chunk() + ", count(*), "
                                + hashing.sum() + from(List.of()) + " GROUP BY 1");
                        ResultSet result = query.executeQuery()) {
                    while (result.next()) {
                        sums.add(result.getInt(1), result.getLong(2), result.getLong(3));
                    }
                }
            });
            return sums;
        }

        @Override
        public void scan(BitSet chunks, Consumer<Row> each) {
            String among = chunks.stream().mapToObj(Integer::toString).collect(Collectors.joining(",", " IN (", ")"));
            read(() -> {
                session.execute(hashing.setUp());
                select(List.of(hashing.chunk() + among), each);
            });
        }
    }

    private void select(List<String> conditions, Consumer<Row> each) throws SQLException {
        Selection selection =
                new Selection(session.reader(), session.statements(), Columns.layout(shape, layout.target()), ALIAS);
        Consumer<Row> counting = counting(each);
        try (PreparedStatement query = session.reader().stream("SELECT " + selection.sql() + from(conditions))) {
            Portions portions = new Portions(ROWS_AT_ONCE);
            query.setFetchSize(portions.size());
            try (ResultSet result = query.executeQuery()) {
                while (result.next()) {
                    Row row = selection.read(result, 1);
                    if (portions.add(row)) {
                        result.setFetchSize(portions.next());
                    }
                    counting.accept(row);
                }
            }
        }
    }

    private String from(List<String> further) {
        Statements sql = session.statements();
        List<String> conditions = new ArrayList<>(further);
        choice.marks.forEach((column, value) -> conditions.add(ALIAS + "."
                + sql.identifier(
                        layout.column(layout.source().indexOf(column.name())).name()) + " = "
                + sql.literal(column.kind(), value)));
        if (choice.condition != null) {
            // A line break ends a comment that the condition may close with.
            conditions.add("(" + choice.condition + "\n)");
        }
        return " FROM " + sql.rowsOf(layout.target()) + " " + ALIAS
                + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    }

    private Consumer<Row> counting(Consumer<Row> each) {
        Predicate<Row> test = choice.test;
        return test == null
                ? each
                : row -> {
                    if (test.test(row)) {
                        each.accept(row);
                    }
                };
    }

    private boolean isValue(int[] fields, Row key) {
        return IntStream.range(0, fields.length).allMatch(part -> {
            String text = key.text(part);
            return text == null || Plain.isValue(layout.kind(fields[part]), text);
        });
    }

    private boolean canHold(int[] fields, Row key) {
        return IntStream.range(0, fields.length).allMatch(part -> {
            String text = key.text(part);
            Kind stored = layout.column(fields[part]).type().kind();
            // Only among numbers does a narrower type refuse a value that is spelt as it should be.
            return text == null
                    || !Types.isNumber(stored)
                    || !Types.isNumber(layout.kind(fields[part]))
                    || Plain.isValue(stored, text);
        });
    }

    private Row marked(Row key) {
        RowBuilder row = new RowBuilder().addAll(key);
        choice.marks.values().forEach(row::add);
        return row.build();
    }

    private List<TargetColumn> columns(int[] fields) {
        return Arrays.stream(fields).mapToObj(layout::column).toList();
    }

    private void read(Session.Work work) {
        try (Session.Watch unused = session.watch()) {
            try {
                work.run();
            } finally {
                session.connection().rollback();
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private ProblemException failure(SQLException cause) {
        return session.failure("read table " + layout.target().name(), cause);
    }
}
