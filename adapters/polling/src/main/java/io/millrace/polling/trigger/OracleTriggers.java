package io.millrace.polling.trigger;

import io.millrace.model.TableName;
import io.millrace.polling.database.SourceDatabase;
import io.millrace.polling.database.SourceTable;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Oracle's triggers, from its documentation. They have not been run on a server. */
final class OracleTriggers extends ImageTriggers {
    OracleTriggers(SourceDatabase database, Names names) {
        super(database, names);
    }

    @Override
    String number() {
        return "NUMBER(19)";
    }

    /** Without ORDER, each instance of a cluster would count by itself. */
    @Override
    String sequenceOptions() {
        return " CACHE 1000 ORDER";
    }

    @Override
    String triggerSchema(TableName table) {
        return names.schema();
    }

    @Override
    String createTrigger(SourceTable table, Event event) {
        return head(table, event.letter()) + body(table, event);
    }

    /** Each statement commits, so a trigger gets its new body under its old name, and is then renamed. */
    @Override
    List<String> replace(SourceTable table, List<Found> present) {
        List<String> statements = new ArrayList<>();
        for (Event event : Event.values()) {
            String wanted = names.trigger(tag(table), event.letter());
            String name = present.stream()
                    .filter(found -> found.letter() == event.letter())
                    .map(Found::name)
                    .findFirst()
                    .orElse(wanted);
            String trigger = quote(new TableName(names.schema(), name));
            statements.add("CREATE OR REPLACE TRIGGER " + trigger + body(table, event));
            if (!name.equals(wanted)) {
                statements.add("ALTER TRIGGER " + trigger + " RENAME TO " + quote(wanted));
            }
        }
        return statements;
    }

    private String body(SourceTable table, Event event) {
        return " AFTER " + event + " ON " + quote(table.name()) + " FOR EACH ROW\n"
                + "DECLARE millrace_change NUMBER(19) := " + quote(names.sequence()) + ".NEXTVAL;\nBEGIN\n  "
                + noteChange(table, "millrace_change", event.literal())
                + event.sides().stream()
                        .map(side -> "\n  " + noteImage(table, "millrace_change", side, ":" + side))
                        .collect(Collectors.joining())
                + "\nEND;";
    }

    @Override
    String triggersQuery() {
        return "SELECT table_owner, table_name, trigger_name, CASE status WHEN 'ENABLED' THEN 1 ELSE 0 END"
                + " FROM user_triggers WHERE trigger_name LIKE ?";
    }

    @Override
    List<Problem> unfitness(SourceTable table) {
        return columnsOf(table, Set.of("LONG", "LONG RAW"));
    }

    @Override
    List<Problem> obstaclesToStore() throws SQLException {
        return lacking("keep a change table", "CREATE TABLE", "CREATE SEQUENCE");
    }

    @Override
    List<Problem> obstaclesToTriggers(SourceTable table) throws SQLException {
        String schema = table.name().schema();
        return lacking(
                "put triggers on the tables of " + schema,
                schema.equals(names.schema()) ? "CREATE TRIGGER" : "CREATE ANY TRIGGER");
    }

    private List<Problem> lacking(String what, String... rights) throws SQLException {
        List<String> held = database.strings("SELECT privilege FROM session_privs");
        String lacking = Stream.of(rights)
                .filter(right -> !held.contains(right) && !held.contains(right.replace("CREATE ", "CREATE ANY ")))
                .collect(Collectors.joining(", "));
        return lacking.isEmpty() ? List.of() : List.of(missing(what, lacking));
    }
}
