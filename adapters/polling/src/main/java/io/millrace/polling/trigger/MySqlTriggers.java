package io.millrace.polling.trigger;

import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.model.Column;
import io.millrace.model.TableName;
import io.millrace.polling.database.Rights;
import io.millrace.polling.database.SourceDatabase;
import io.millrace.polling.database.SourceTable;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** MySQL's and MariaDB's triggers. After an alteration they keep what they still can, and never fail the write. */
final class MySqlTriggers extends ImageTriggers {
    // No such column; out of range; cut short; bad value; too long; not a geometry; not JSON.
    private static final String MISFITS = "1054, 1264, 1265, 1292, 1366, 1406, 1416, 3140, 4078";
    private static final String CHANGE = "millrace_change";

    private final boolean mariaDb;

    MySqlTriggers(SourceDatabase database, Names names) throws SQLException {
        super(database, names);
        this.mariaDb = database.strings("SELECT VERSION()").get(0).contains("MariaDB");
    }

    /** MariaDB would hold a lock on an auto-increment column until the application's statement ends. */
    @Override
    @Nullable
    String sequenceOptions() {
        return mariaDb ? " ENGINE = InnoDB" : null;
    }

    @Override
    String idDefinition() {
        return super.idDefinition() + (mariaDb ? "" : " AUTO_INCREMENT");
    }

    @Override
    String tableOptions() {
        return " ENGINE = InnoDB";
    }

    @Override
    String keptType() {
        return "TEXT";
    }

    /** Some servers make a TIMESTAMP column NOT NULL unless they are told otherwise. */
    @Override
    String imageType(TargetColumn column) {
        return column.declared() + " NULL";
    }

    @Override
    String createTrigger(SourceTable table, Event event) {
        StringBuilder text = new StringBuilder(head(table, event.letter()) + " AFTER " + event + " ON "
                + quote(table.name()) + " FOR EACH ROW BEGIN\n"
                + "  DECLARE " + CHANGE + " BIGINT"
                + ";\n  DECLARE millrace_misfit BOOLEAN;\n"
                + "  DECLARE CONTINUE HANDLER FOR " + MISFITS + " SET millrace_misfit = TRUE;\n"
                + (mariaDb ? "  SET " + CHANGE + " = NEXTVAL(" + quote(names.sequence()) + ");\n" : "")
                + "  " + noteChange(table, CHANGE, event.literal()) + "\n"
                + (mariaDb ? "" : "  SET " + CHANGE + " = LAST_INSERT_ID();\n"));
        for (Side side : event.sides()) {
            text.append("  SET millrace_misfit = FALSE;\n  ")
                    .append(noteImage(table, CHANGE, side, side.name()))
                    .append("\n  IF millrace_misfit THEN\n")
                    .append(columnByColumn(table, side))
                    .append("  END IF;\n");
        }
        return text.append("END").toString();
    }

    /**
     * Each statement commits, and the lock goes with the session. So a new trigger comes before the old one goes, and
     * where both were left firing, what the later one has noted is taken back first.
     */
    @Override
    List<String> replace(SourceTable table, List<Found> present) {
        List<String> statements = new ArrayList<>();
        for (Event event : Event.values()) {
            List<Found> firing = present.stream()
                    .filter(trigger -> trigger.letter() == event.letter())
                    .toList();
            for (Found twin : firing.subList(Math.min(1, firing.size()), firing.size())) {
                statements.addAll(takeBack(event, firing.get(0), twin));
                statements.add(drop(twin));
            }
            Found first = firing.isEmpty() ? null : firing.get(0);
            if (first == null || !tagOf(first).equals(tag(table))) {
                statements.add(createTrigger(table, event));
                if (first != null) {
                    statements.add(drop(first));
                }
            }
        }
        return statements;
    }

    @Override
    List<String> guarded(TableName table, List<String> statements) {
        List<String> guarded = new ArrayList<>();
        guarded.add("SET SESSION lock_wait_timeout = 2, sql_mode = 'STRICT_ALL_TABLES,ALLOW_INVALID_DATES'");
        guarded.add("LOCK TABLES " + quote(table) + " WRITE");
        guarded.addAll(statements);
        guarded.add("UNLOCK TABLES");
        return guarded;
    }

    @Override
    String triggersQuery() {
        return "SELECT event_object_schema, event_object_table, trigger_name, 1 FROM information_schema.triggers"
                + " WHERE trigger_name LIKE ? AND LOCATE('"
                + quote(names.changes()).replace("\\", "\\\\").replace("'", "''")
                + "', action_statement) > 0 ORDER BY action_order";
    }

    @Override
    List<Problem> unfitness(SourceTable table) {
        return table.layout().target().foreignKeys().stream()
                .filter(key -> key.acts() && key.child().equals(table.name()))
                .map(key -> unfit(
                        table,
                        "is changed by a foreign key to " + key.parent() + ", for which the server fires no trigger"))
                .toList();
    }

    @Override
    List<Problem> obstaclesToStore() throws SQLException {
        MySqlGrants grants = new MySqlGrants(database);
        List<Problem> problems = new ArrayList<>();
        List<String> lacking =
                grants.lacking(List.of("SELECT", "INSERT", "UPDATE", "DELETE", "CREATE", "DROP"), names.changes());
        if (!lacking.isEmpty()) {
            problems.add(missing(
                    "keep a change table in database " + names.schema(),
                    String.join(", ", lacking) + " ON " + quote(names.schema()) + ".*"));
        }
        if (!grants.lacking(List.of("SUPER"), names.changes()).isEmpty()
                && database.strings("SELECT @@log_bin AND NOT @@log_bin_trust_function_creators")
                        .contains("1")) {
            problems.add(Rights.missing(
                    "create triggers while the binary log is on", "SET GLOBAL log_bin_trust_function_creators = ON;"));
        }
        return problems;
    }

    @Override
    List<Problem> obstaclesToTriggers(SourceTable table) throws SQLException {
        String schema = table.name().schema();
        List<String> lacking = new MySqlGrants(database).lacking(List.of("TRIGGER", "LOCK TABLES"), table.name());
        return lacking.isEmpty()
                ? List.of()
                : List.of(missing(
                        "put triggers on the tables of database " + schema,
                        String.join(", ", lacking) + " ON " + quote(schema) + ".*"));
    }

    // Locking a table also locks those that its triggers write.
    private List<String> takeBack(Event event, Found first, Found twin) {
        String notes = " FROM " + quote(names.changes()) + " WHERE operation = " + event.literal() + " AND source = '";
        String repeats = notes + tagOf(twin) + "' AND id > @millrace_first";
        return List.of(
                "SELECT min(id) INTO @millrace_first" + notes + tagOf(first) + "'",
                "DELETE FROM " + quote(names.images(tagOf(twin))) + " WHERE " + ID + " IN (SELECT id" + repeats + ")",
                "DELETE" + repeats);
    }

    private String columnByColumn(SourceTable table, Side side) {
        StringBuilder text = new StringBuilder("    INSERT INTO " + images(table) + " (" + ID + ", " + SIDE + ", "
                + KEPT + ") VALUES (" + CHANGE + ", " + side.literal() + ", ',');\n");
        int place = 0;
        for (Column column : table.shape().columns()) {
            String name = quote(column.name());
            text.append("    UPDATE " + images(table) + " SET " + name + " = " + side + "." + name + ", " + KEPT
                    + " = CONCAT(" + KEPT + ", '" + place++ + ",') WHERE " + ID + " = " + CHANGE + " AND " + SIDE
                    + " = "
                    + side.literal() + ";\n");
        }
        return text.toString();
    }
}
