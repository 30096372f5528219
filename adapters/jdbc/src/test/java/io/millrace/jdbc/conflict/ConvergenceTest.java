package io.millrace.jdbc.conflict;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Reader;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.shape.Columns;
import io.millrace.jdbc.twoway.Note;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two tables in memory under the real rules. So few keys and values make rows tie, and come back to what they were. */
class ConvergenceTest {
    private static final List<String> COLUMNS = List.of("id", "version", "text");
    private static final Table TABLE = new Table(
            new TableName("shop", "quotes"),
            COLUMNS.stream().map(name -> Column.of(name, Kind.INT32)).toList(),
            List.of("id"));
    private static final Layout LAYOUT = Columns.layout(
            TABLE,
            new TargetTable(
                    TABLE.name(),
                    COLUMNS.stream()
                            .map(name -> new TargetColumn(
                                    name,
                                    ColumnType.of(Kind.INT32),
                                    "int",
                                    "int",
                                    true,
                                    false,
                                    TargetColumn.Filling.WRITTEN))
                            .toList(),
                    List.of(),
                    List.of(),
                    List.of(),
                    false));

    enum Rule {
        WINNER(ConflictSettings.parse("target-wins"), ConflictSettings.parse("source-wins")),
        LOADED_WINNER(ConflictSettings.parse("source-wins"), ConflictSettings.parse("target-wins")),
        LARGEST(ranked("version", null), ranked("version", null)),
        SMALLEST(ranked(null, "version"), ranked(null, "version"));

        @SuppressWarnings("ImmutableEnumChecker")
        private final List<ConflictSettings> settings;

        Rule(ConflictSettings decider, ConflictSettings follower) {
            this.settings = List.of(decider, follower);
        }
    }

    @ParameterizedTest
    @EnumSource
    void endsEqualAndQuietWhateverTheInterleaving(Rule rule) throws SQLException {
        Random random = new Random(rule.ordinal());
        Side one = new Side(rule, true);
        Side other = new Side(rule, false);
        for (int history = 0; history < 22_000; history++) {
            int keys = 1 + random.nextInt(3);
            int values = 1 + random.nextInt(3);
            for (int step = random.nextInt(40); step > 0; step--) {
                Side side = random.nextBoolean() ? one : other;
                if (random.nextBoolean()) {
                    side.writeAtRandom(random, keys, values);
                } else if (random.nextInt(500) == 0) {
                    side.restart();
                } else {
                    side.take(side.equals(one) ? other : one, 1 + random.nextInt(3));
                }
            }
            drain(one, other);
            assertThat(other.rows).as("history %s", history).isEqualTo(one.rows);
        }
        assertThat(other.mends).as("rows that the rules alone left different").isPositive();
        assertThat(one.mends).isZero();
    }

    @Test
    void answersAndDoesNotMendARowThatCameOrWentBetweenTwoReads() throws SQLException {
        Map<String, String> key = Map.of("id", "0");
        Side side = new Side(Rule.WINNER, false);

        side.reconciler.hear(TABLE.name(), new Note(TABLE.name().toString(), key, "went", null, true, null));
        assertThat(side.reconciler.answer())
                .singleElement()
                .extracting(Note::row)
                .isNull();

        Map<String, String> came = Note.named(COLUMNS, row(0, 1, 1));
        side.afterReading = () -> side.write(null, row(0, 1, 1));
        side.reconciler.hear(TABLE.name(), new Note(TABLE.name().toString(), key, "came", null, true, came));
        assertThat(side.reconciler.answer())
                .singleElement()
                .extracting(Note::row)
                .isEqualTo(came);
        assertThat(side.mends).isZero();
    }

    @Test
    void keepsTheLargestOfClashingUpdatesWithoutMending() throws SQLException {
        Random random = new Random(1);
        Side one = new Side(Rule.LARGEST, true);
        Side other = new Side(Rule.LARGEST, false);
        for (int version = 1; version < 5000; version++) {
            Side side = random.nextBoolean() ? one : other;
            side.write(side.rows.get(Row.of("0")), row(0, version, random.nextInt(9)));
            (random.nextBoolean() ? one : other).takeSome(one, other, random.nextInt(4));
            if (version % 10 == 0) {
                drain(one, other);
                assertThat(other.rows).isEqualTo(one.rows);
                assertThat(one.rows.values()).extracting(row -> row.text(1)).containsExactly(Integer.toString(version));
            }
        }
        assertThat(other.mends).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void sendsNoChangeBackWhileOneSideIsWritten(Rule rule) throws SQLException {
        Random random = new Random(2);
        for (boolean decides : List.of(true, false)) {
            Side written = new Side(rule, decides);
            Side read = new Side(rule, !decides);
            for (int step = 0; step < 2000; step++) {
                written.writeAtRandom(random, 3, 3);
                read.take(written, random.nextInt(3));
            }
            read.take(written, Integer.MAX_VALUE);
            // The deciding side asks about the rows that the other has deleted.
            assertThat(read.log).allMatch(sent -> !decides && !(sent instanceof Change));
            drain(read, written);
            assertThat(read.rows).isEqualTo(written.rows);
            assertThat(read.mends + written.mends).isZero();
        }
    }

    @ParameterizedTest
    @EnumSource
    void removesARowThatALoadBringsBackAfterItsDelete(Rule rule) throws SQLException {
        Side from = new Side(rule, true);
        Side loaded = new Side(rule, false);
        Row row = row(0, 1, 1);
        loaded.write(null, row);
        drain(from, loaded);
        loaded.write(row, null);
        loaded.rows.put(TABLE.keyOf(row), row);
        drain(from, loaded);
        assertThat(from.rows).isEmpty();
        assertThat(loaded.rows).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void countsEveryDifferenceOnceInAColumnThatIsAdded(Rule rule) throws SQLException {
        Random random = new Random(3);
        Side one = new Side(rule, true, List.of("text"));
        Side other = new Side(rule, false, List.of("text"));
        one.write(null, row(0, 0, 0));
        drain(one, other);
        int total = 0;
        for (int step = 1; step <= 30_000; step++) {
            Side side = random.nextBoolean() ? one : other;
            if (random.nextInt(3) == 0) {
                Row before = requireNonNull(side.rows.get(Row.of("0")));
                int difference = random.nextInt(3) - 1;
                total += difference;
                side.write(
                        before,
                        row(0, random.nextInt(2), Integer.parseInt(requireNonNull(before.text(2))) + difference));
            } else {
                side.takeSome(one, other, 1 + random.nextInt(3));
            }
            if (step % 50 == 0) {
                drain(one, other);
                assertThat(other.rows).isEqualTo(one.rows);
                assertThat(one.rows.values()).extracting(row -> row.text(2)).containsExactly(Integer.toString(total));
            }
        }
    }

    @Test
    void refusesToAddUpAKeyOrTheColumnThatIsCompared() {
        ConflictSettings settings = new ConflictSettings(null, null, null, "version", null, null, COLUMNS, null);
        assertThat(Sums.problems(settings, TABLE))
                .extracting(Problem::cause)
                .satisfiesExactly(
                        cause -> assertThat(cause).endsWith("column id"),
                        cause -> assertThat(cause).endsWith("column version"));
    }

    private static void drain(Side one, Side other) throws SQLException {
        for (int trip = 0; trip < 8; trip++) {
            one.take(other, Integer.MAX_VALUE);
            other.take(one, Integer.MAX_VALUE);
        }
        assertThat(one.log).isEmpty();
        assertThat(other.log).isEmpty();
    }

    private static ConflictSettings ranked(@Nullable String largest, @Nullable String smallest) {
        return new ConflictSettings(null, null, null, largest, smallest, null, List.of(), null);
    }

    private static Row row(int id, int version, int text) {
        return Row.of(Integer.toString(id), Integer.toString(version), Integer.toString(text));
    }

    private static final class Side implements Replica {
        private final Map<Row, Row> rows = new HashMap<>();
        private final Deque<Object> log = new ArrayDeque<>();
        private final boolean decides;
        private final Rules rules;
        private final Session session;
        private Reconciler reconciler;
        private int mends;
        private Runnable afterReading = () -> {};

        Side(Rule rule, boolean decides) {
            this(rule, decides, List.of());
        }

        Side(Rule rule, boolean decides, List<String> added) {
            ConflictSettings its = rule.settings.get(decides ? 0 : 1);
            this.decides = decides;
            this.rules = new Rules(
                    new ConflictSettings(
                            its.rowExists(),
                            its.rowMissing(),
                            its.rowDiffers(),
                            its.largest(),
                            its.smallest(),
                            null,
                            added,
                            null),
                    LAYOUT,
                    true);
            this.session = answering(Session.class, () -> answering(Reader.class, this::everyRow));
            restart();
        }

        void restart() {
            reconciler = new Reconciler(decides);
            reconciler.follow(this);
        }

        void writeAtRandom(Random random, int keys, int values) {
            int id = random.nextInt(keys);
            Row before = rows.get(Row.of(Integer.toString(id)));
            Row after = row(
                    random.nextInt(5) == 0 ? random.nextInt(keys) : id, random.nextInt(values), random.nextInt(values));
            Row taken = rows.get(TABLE.keyOf(after));
            if (before != null && random.nextInt(3) == 0) {
                write(before, null);
            } else if (taken == null || taken.equals(before)) {
                write(before, after);
            }
        }

        void write(@Nullable Row before, @Nullable Row after) {
            Change change = after == null
                    ? new Change.Delete(TABLE, requireNonNull(before))
                    : before == null ? new Change.Insert(TABLE, after) : new Change.Update(TABLE, before, after);
            apply(change);
            log.add(change);
        }

        void takeSome(Side one, Side other, int most) throws SQLException {
            take(equals(one) ? other : one, most);
        }

        /** One transaction of the target. */
        void take(Side from, int most) throws SQLException {
            List<Change> changes = new ArrayList<>();
            for (int count = 0; count < most && !from.log.isEmpty(); count++) {
                Object next = from.log.remove();
                if (next instanceof Note note) {
                    reconciler.hear(TableName.parse(note.table()), note);
                } else {
                    changes.add((Change) next);
                }
            }
            reconciler.prepare(LAYOUT, changes);
            Settlement settlement = new Settlement(session, rules, changes, false, reconciler);
            assertThat(settlement.unsettled()).isEmpty();
            settlement.changes().forEach(this::apply);
            log.addAll(reconciler.answer());
        }

        @Override
        public Layout layout() {
            return LAYOUT;
        }

        @Override
        public boolean loading() {
            return false;
        }

        @Override
        public void lock(List<Row> keys) {}

        @Override
        public Map<Row, Row> rows(List<Row> keys) {
            Map<Row, Row> read = new HashMap<>(rows);
            afterReading.run();
            return read;
        }

        @Override
        public Map<Row, Map<String, @Nullable String>> told(List<Row> keys) {
            Map<Row, Map<String, @Nullable String>> told = new HashMap<>();
            rows.forEach((key, row) -> told.put(key, Note.named(COLUMNS, row)));
            return told;
        }

        @Override
        public Optional<Problem> mend(Row key, @Nullable Row current, @Nullable Row wanted) {
            mends++;
            rows.compute(key, (same, old) -> wanted);
            return Optional.empty();
        }

        private void apply(Change change) {
            if (change.before() != null) {
                rows.remove(TABLE.keyOf(change.before()));
            }
            if (change.after() != null) {
                rows.put(TABLE.keyOf(change.after()), change.after());
            }
        }

        private Object everyRow() {
            return rows.entrySet().stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, row -> List.of(row.getValue())));
        }

        private static <T> T answering(Class<T> type, Supplier<Object> answer) {
            return type.cast(Proxy.newProxyInstance(
                    type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> answer.get()));
        }
    }
}
