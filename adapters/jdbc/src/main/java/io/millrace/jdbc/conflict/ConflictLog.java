package io.millrace.jdbc.conflict;

import io.millrace.config.TargetRole;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Step;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.fit.Canonical;
import io.millrace.jdbc.shape.Columns;
import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code millrace_conflict} or the table of the user's choice, which gets a row for each settled conflict in the transaction that settles it. */
public final class ConflictLog {
    private static final String FORMAT = "1";
    private static final ColumnType NAME = new ColumnType(Kind.TEXT, 200, null);
    private static final Table SHAPE = new Table(
            new TableName("", "millrace_conflict"),
            List.of(
                    Column.of("format", Kind.INT32),
                    Column.of("pipeline", NAME),
                    Column.of("target", NAME),
                    Column.of("resolved_at", new ColumnType(Kind.TIMESTAMPTZ, 3, null)),
                    Column.of("table_name", new ColumnType(Kind.TEXT, 600, null)),
                    Column.of("row_key", Kind.TEXT),
                    Column.of("operation", NAME),
                    Column.of("conflict_type", NAME),
                    Column.of("winner", NAME),
                    Column.of("source_before", Kind.TEXT),
                    Column.of("source_after", Kind.TEXT),
                    Column.of("target_row", Kind.TEXT)),
            List.of());

    private final Session session;
    private final TargetRole role;
    private final TableName name;
    private @Nullable Layout layout;

    /** @param schema the bookkeeping's */
    public ConflictLog(Session session, TargetRole role, String schema, ConflictSettings settings) throws SQLException {
        this.session = session;
        this.role = role;
        TableName wanted = settings.log() == null ? SHAPE.name() : TableName.parse(settings.log());
        this.name =
                session.catalog().resolve(wanted.schema().isEmpty() ? new TableName(schema, wanted.name()) : wanted);
    }

    /** The statement that makes the table, if it is missing. */
    public List<String> plan() throws SQLException {
        return session.catalog().describe(name).isPresent()
                ? List.of()
                : List.of(session.statements().createTable(name, SHAPE));
    }

    public List<Problem> check() throws SQLException {
        Optional<TargetTable> existing = session.catalog().describe(name);
        if (existing.isPresent()
                && SHAPE.columns().stream()
                        .anyMatch(column -> Columns.match(SHAPE, column.name(), existing.get())
                                .isEmpty())) {
            return List.of(Problem.lasting(
                    "unfit-table",
                    "table " + name + " lacks the columns of a record of conflicts",
                    "Under 'log', name a table that does not exist yet. Millrace makes it."));
        }
        return session.catalog().obstaclesToKeeping(name);
    }

    /** Makes the table if it is missing, and commits. */
    public void create() throws SQLException {
        ProblemException.throwIfAny(check());
        if (!plan().isEmpty()) {
            session.lockBookkeeping();
            for (String statement : plan()) {
                session.execute(statement);
            }
        }
        session.connection().commit();
    }

    public void record(Settlement settlement) throws SQLException {
        record(settlement.settled());
    }

    void record(List<Settlement.Settled> conflicts) throws SQLException {
        if (conflicts.isEmpty()) {
            return;
        }
        if (layout == null) {
            layout = Columns.layout(SHAPE, session.catalog().describe(name).orElseThrow(this::dropped));
        }
        String now =
                Canonical.of(Instant.ofEpochMilli(System.currentTimeMillis()).atOffset(ZoneOffset.UTC));
        List<Row> rows = new ArrayList<>();
        for (Settlement.Settled settled : conflicts) {
            Conflict conflict = settled.conflict();
            rows.add(Row.of(
                    FORMAT,
                    role.pipeline(),
                    role.target(),
                    now,
                    conflict.table().toString(),
                    settled.key(),
                    conflict.operation().label(),
                    conflict.type().label(),
                    settled.outcome().name().toLowerCase(Locale.ROOT),
                    Values.json(conflict.before()),
                    Values.json(conflict.after()),
                    Values.json(conflict.current())));
        }
        session.writer().run(new Step(layout, Step.Action.INSERT, layout.written(), List.of(), rows));
    }

    private ProblemException dropped() {
        return Problem.passing(
                        "damaged-state", "table " + name + " has been dropped", "None is needed: it is made again.")
                .exception();
    }
}
