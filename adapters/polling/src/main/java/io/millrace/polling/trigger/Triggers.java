package io.millrace.polling.trigger;

import io.millrace.model.TableName;
import io.millrace.polling.database.Rights;
import io.millrace.polling.database.SourceDatabase;
import io.millrace.polling.database.SourceTable;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Words one kind of database's triggers and change table, and reads its catalog for them. Changes nothing. */
abstract class Triggers {
    final SourceDatabase database;
    final Names names;

    /** A trigger in the database. */
    record Found(TableName table, String name, boolean enabled) {
        char letter() {
            return name.charAt(name.length() - 1);
        }
    }

    Triggers(SourceDatabase database, Names names) {
        this.database = database;
        this.names = names;
    }

    abstract String tag(SourceTable table);

    /** The letters that end the names of one table's triggers. */
    abstract String letters();

    /** Makes the change table and, last, the {@link Store}. */
    abstract List<String> createStore();

    /** Drops these tables of the pipeline's, and what goes with them, once the triggers are gone. */
    abstract List<String> dropStore(List<TableName> tables);

    /** The table of images, if the database needs one. */
    abstract List<String> createImages(SourceTable table);

    abstract List<String> createTriggers(SourceTable table);

    abstract String drop(Found trigger);

    /** Gives each trigger's table's schema and name, its own name, and 1 if it fires. Takes a pattern for its name. */
    abstract String triggersQuery();

    abstract ChangeTable changeTable();

    /** Whether the table can lose or gain rows with no trigger firing. */
    abstract boolean canGoAstray(SourceTable table);

    /**
     * Puts the table's triggers in place of those that it has. Wherever the statements are cut off, and then run anew,
     * each write must be recorded once. These are so only in one transaction.
     */
    List<String> replace(SourceTable table, List<Found> present) {
        List<String> statements = new ArrayList<>(drops(present));
        statements.addAll(createTriggers(table));
        return statements;
    }

    final List<String> drops(List<Found> triggers) {
        return triggers.stream().map(this::drop).toList();
    }

    final String tagOf(Found trigger) {
        return names.tagIn(trigger.name()).orElseThrow();
    }

    /** Surrounds the statements that change one table's triggers, so that no write comes between them or waits long. */
    List<String> guarded(TableName table, List<String> statements) {
        return statements;
    }

    /** Why triggers cannot capture the table. */
    List<Problem> unfitness(SourceTable table) throws SQLException {
        return List.of();
    }

    List<Problem> obstaclesToStore() throws SQLException {
        return List.of();
    }

    List<Problem> obstaclesToTriggers(SourceTable table) throws SQLException {
        return List.of();
    }

    /** @param tagStart how their tags begin */
    final List<Found> found(String tagStart) throws SQLException {
        return database
                .query(
                        triggersQuery(),
                        row -> new Found(
                                new TableName(row.getString(1), row.getString(2)),
                                row.getString(3),
                                row.getInt(4) == 1),
                        names.prefix() + "_" + tagStart + "%")
                .stream()
                .filter(trigger -> names.tagIn(trigger.name).isPresent())
                .toList();
    }

    final String quote(String identifier) {
        return database.quote(identifier);
    }

    final String quote(TableName table) {
        return database.quote(table);
    }

    final Problem missing(String what, String right) throws SQLException {
        return Rights.missing(what, database.vendor().grant(right, database.user()));
    }

    static Problem unfit(SourceTable table, String cause) {
        return Problem.lasting(
                "unfit-for-triggers",
                "table " + table.name() + " " + cause,
                "Leave it out with exclude, and capture it with a source of type timestamp or compare.");
    }
}
