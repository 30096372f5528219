package io.millrace.polling.trigger;

import io.millrace.jdbc.Queries;
import io.millrace.model.TableName;
import io.millrace.polling.database.SourceDatabase;
import io.millrace.polling.database.SourceTable;
import io.millrace.problem.Problem;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The pipeline's triggers as they are at one moment, and the statements that make them what they should be. */
final class Installation {
    private final SourceDatabase database;
    private final Triggers triggers;
    private final Names names;
    private final Map<TableName, List<Triggers.Found>> found;

    Installation(SourceDatabase database, Triggers triggers) throws SQLException {
        this(database, triggers, "");
    }

    /** Knows only of the table with this id, and so reads far less. */
    Installation(SourceDatabase database, Triggers triggers, String tableId) throws SQLException {
        this.database = database;
        this.triggers = triggers;
        this.names = triggers.names;
        this.found = triggers.found(tableId).stream()
                .collect(Collectors.groupingBy(Triggers.Found::table, TreeMap::new, Collectors.toList()));
    }

    static Problem broken(SourceTable table) {
        return Problem.lasting(
                "triggers-missing",
                "the triggers of table " + table.name()
                        + " have been dropped or disabled, so changes may have been missed",
                "Make them again and load the targets with 'millrace refresh'.");
    }

    boolean hasAny(SourceTable table) {
        return found.containsKey(table.name());
    }

    /** Whether a trigger fires for each kind of write, perhaps for an earlier shape. */
    boolean isWhole(SourceTable table) {
        return fireForAll(table, table.id());
    }

    boolean isCurrent(SourceTable table) {
        return fireForAll(table, triggers.tag(table))
                && on(table.name()).size() == triggers.letters().length();
    }

    /** For each table that needs any, its statements. */
    List<List<String>> steps(List<SourceTable> tables) throws SQLException {
        List<List<String>> steps = new ArrayList<>();
        Set<TableName> existing = Set.copyOf(database.tables());
        Set<TableName> others = new TreeSet<>(found.keySet());
        for (SourceTable table : tables) {
            others.remove(table.name());
            if (!isCurrent(table)) {
                List<String> step = new ArrayList<>();
                if (!existing.contains(names.images(triggers.tag(table)))) {
                    step.addAll(triggers.createImages(table));
                }
                step.addAll(triggers.guarded(table.name(), triggers.replace(table, on(table.name()))));
                steps.add(step);
            }
        }
        // These go first: a renamed table's triggers have the names that a new table of its old name needs.
        others.forEach(table -> steps.add(0, triggers.guarded(table, triggers.drops(on(table)))));
        return steps;
    }

    /** In one transaction, where the database allows that. */
    void carryOut(List<String> statements) throws SQLException {
        database.commit();
        // The session's own connection would commit each statement by itself.
        Connection plain = database.session().connection().unwrap(Connection.class);
        for (String statement : statements) {
            Queries.execute(plain, statement);
        }
        database.commit();
    }

    /** Drops the tables of images that neither a trigger nor a waiting change needs. */
    void dropOldImages(List<SourceTable> tables) throws SQLException {
        Set<String> current = tables.stream().map(triggers::tag).collect(Collectors.toSet());
        for (TableName table : ownTables()) {
            String tag = names.tagIn(table.name()).orElse(null);
            if (tag != null && !current.contains(tag) && !triggers.changeTable().holds(tag)) {
                carryOut(List.of("DROP TABLE " + database.quote(table)));
            }
        }
    }

    List<String> remove() throws SQLException {
        List<String> lines = new ArrayList<>();
        for (List<String> step : steps(List.of())) {
            carryOut(step);
        }
        found.forEach((table, all) -> lines.add(all.size() + " triggers on " + table));
        List<TableName> tables = ownTables();
        if (!tables.isEmpty()) {
            carryOut(triggers.dropStore(tables));
        }
        tables.forEach(table -> lines.add("table " + table));
        return lines;
    }

    private List<TableName> ownTables() throws SQLException {
        return database.tables().stream()
                .filter(table -> table.equals(names.changes())
                        || table.equals(names.state())
                        || (table.schema().equals(names.schema())
                                && names.tagIn(table.name()).isPresent()))
                .toList();
    }

    private boolean fireForAll(SourceTable table, String tagStart) {
        return on(table.name()).stream()
                        .filter(trigger ->
                                trigger.enabled() && triggers.tagOf(trigger).startsWith(tagStart))
                        .map(Triggers.Found::letter)
                        .distinct()
                        .count()
                == triggers.letters().length();
    }

    private List<Triggers.Found> on(TableName table) {
        return found.getOrDefault(table, List.of());
    }
}
