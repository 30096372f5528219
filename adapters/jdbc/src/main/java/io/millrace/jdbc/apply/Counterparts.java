package io.millrace.jdbc.apply;

import io.millrace.config.LoadMode;
import io.millrace.jdbc.bookkeeping.Bookkeeping;
import io.millrace.jdbc.bookkeeping.HeldTables;
import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.fit.Plain;
import io.millrace.jdbc.mode.Design;
import io.millrace.jdbc.mode.Names;
import io.millrace.jdbc.mode.Shapes;
import io.millrace.jdbc.reading.TableRows;
import io.millrace.jdbc.shape.Columns;
import io.millrace.model.Column;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.reading.Counterpart;
import io.millrace.reading.TargetRows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds, in a target's tables, the rows that stand for a source's present ones. */
final class Counterparts implements TargetRows {
    private final DatabaseTarget target;
    private final Session session;
    private @Nullable HeldTables held;

    Counterparts(DatabaseTarget target) {
        this.target = target;
        this.session = target.dialect().visit(target.connection(), target.role().checkedAtSource());
    }

    @Override
    public List<Counterpart> of(Table delivered) {
        try (Session.Watch unused = session.watch()) {
            List<Counterpart> counterparts = new ArrayList<>();
            for (Placement placement : target.placements().of(delivered.name())) {
                counterparts.add(counterpart(delivered, placement));
            }
            if (counterparts.isEmpty()) {
                target.placements()
                        .calls(delivered.name())
                        .forEach(call -> counterparts.add(new Counterpart.Incomparable(
                                call.procedure().toString(), "its rows go to a procedure")));
            }
            session.connection().rollback();
            return counterparts;
        } catch (SQLException e) {
            throw session.failure("read the tables for " + delivered.name(), e);
        }
    }

    @Override
    public List<String> displacedByLoad(Table delivered) {
        try (Session.Watch unused = session.watch()) {
            List<String> others = new ArrayList<>();
            for (Placement placement : target.placements().of(delivered.name())) {
                others.addAll(displaced(placement, session.catalog().resolve(placement.name())));
            }
            session.connection().rollback();
            return others;
        } catch (SQLException e) {
            throw session.failure("read the tables for " + delivered.name(), e);
        }
    }

    @Override
    public void close() {
        session.close();
    }

    private Counterpart counterpart(Table delivered, Placement placement) throws SQLException {
        TableName name = session.catalog().resolve(placement.name());
        if (placement.flip().isPresent()) {
            name = session.catalog().resolve(new TableName(name.schema(), placement.activeName()));
        }
        if (placement.looksUp()) {
            return new Counterpart.Incomparable(name.toString(), "its columns are looked up by 'match'");
        }
        if (placement.mode() == DatabaseSettings.Mode.AUDIT || placement.mode() == DatabaseSettings.Mode.SUMMARY) {
            return new Counterpart.Incomparable(
                    name.toString(), "mode " + placement.mode().word() + " does not hold the source's rows");
        }
        Optional<TargetTable> stored = session.catalog().describe(name);
        return stored.isEmpty()
                ? new Counterpart.Lacking(name.toString(), "the table does not exist")
                : counterpart(delivered, placement, stored.get());
    }

    private Counterpart counterpart(Table delivered, Placement placement, TargetTable stored) throws SQLException {
        Projection projection = new Projection(delivered, placement);
        Design design =
                Modes.of(placement, projection.input(target.role())).designs().get(0);
        Map<Column, String> marks = new LinkedHashMap<>();
        Stream.concat(placement.stamp().stream(), Stream.ofNullable(design.current()))
                .forEach(mark -> marks.put(column(design.shape(), mark.column()), mark.value()));
        Table shape = unstamped(projection.shape(), marks.keySet());
        List<String> lacking = Stream.concat(shape.columns().stream(), marks.keySet().stream())
                .filter(column -> column.generated() == null
                        && Columns.match(shape, column.name(), stored).isEmpty())
                .map(Column::name)
                .toList();
        if (!lacking.isEmpty()) {
            return new Counterpart.Lacking(stored.name().toString(), "it has no column " + String.join(", ", lacking));
        }
        int[] fields = Shapes.fields(projection.shape(), Names.all(shape));
        boolean stamped = placement.stamp().isPresent();
        Layout layout = Columns.layout(shape, stored);
        Map<String, UnaryOperator<String>> spellings = spellings(layout);
        boolean findable = shape.hasKey()
                && shape.key().stream()
                        .filter(spellings::containsKey)
                        .allMatch(name -> Plain.findsRespelt(
                                column(shape, name),
                                layout.column(shape.indexOf(name)).type()));
        return new Counterpart.Held(
                stored.name().toString(),
                new TableRows(session, shape, stored, new TableRows.Choice(marks, null, null)),
                change -> {
                    synchronized (projection) {
                        return stamped
                                ? Shapes.narrow(projection.apply(change), shape, fields)
                                : projection.apply(change);
                    }
                },
                projection.origins(),
                spellings,
                othersRows(placement, stored),
                findable,
                !stored.foreignKeys().isEmpty());
    }

    private @Nullable String othersRows(Placement placement, TargetTable stored) throws SQLException {
        if (target.role().load() == LoadMode.MERGE) {
            return "'load: merge' keeps them";
        }
        if (placement.ownsColumns()) {
            return "the source owns only some columns";
        }
        List<String> others = displaced(placement, stored.name());
        return others.isEmpty() ? null : "the table is shared with " + String.join(", ", others);
    }

    private List<String> displaced(Placement placement, TableName name) throws SQLException {
        return placement.shares()
                        || placement.mode() == DatabaseSettings.Mode.AUDIT
                        || target.role().load() == LoadMode.MERGE
                ? List.of()
                : held().othersWriting(name);
    }

    private HeldTables held() throws SQLException {
        if (held == null) {
            held = HeldTables.read(
                    Bookkeeping.find(session, target.role(), target.settings().schema()));
        }
        return held;
    }

    private Map<String, UnaryOperator<String>> spellings(Layout layout) {
        Table shape = layout.source();
        Map<String, UnaryOperator<String>> spellings = new HashMap<>();
        for (Column column : shape.columns()) {
            int field = shape.indexOf(column.name());
            if (layout.has(field)) {
                TargetColumn stored = layout.column(field);
                if (!session.statements().speaks(shape) || !stored.declared().equals(column.nativeType())) {
                    Plain.spelling(column.type(), stored.type(), stored.base())
                            .ifPresent(spelling -> spellings.put(column.name(), spelling));
                }
            }
        }
        return spellings;
    }

    private static Table unstamped(Table shape, Set<Column> marks) {
        List<String> names = marks.stream().map(Column::name).toList();
        return new Table(
                shape.name(),
                shape.columns().stream()
                        .filter(column -> !names.contains(column.name()))
                        .toList(),
                shape.key().stream().filter(name -> !names.contains(name)).toList(),
                shape.dialect(),
                shape.userTypes());
    }

    private static Column column(Table table, String name) {
        return table.columns().get(table.indexOf(name));
    }
}
