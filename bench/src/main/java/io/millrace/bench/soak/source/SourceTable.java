package io.millrace.bench.soak.source;

import io.millrace.jdbc.local.ScratchDatabase;
import java.sql.SQLException;
import java.util.List;

/** A table whose own triggers record each committed change, so that the truth holds also when a commit's answer is lost. */
public record SourceTable(ScratchDatabase database, String name) {
    private static final String COLUMNS = "id bigint PRIMARY KEY, stamp bigint NOT NULL, note varchar(200),"
            + " partner bigint, amount decimal(18,4), ratio double precision, ";

    public void create() throws SQLException {
        boolean postgresql = database.url().startsWith("jdbc:postgresql:");
        database.execute(
                "CREATE TABLE " + name + " (" + COLUMNS
                        + (postgresql
                                ? "happened timestamp(6), payload bytea, document text)"
                                : "happened datetime(6), payload blob, document mediumtext)"),
                "CREATE TABLE " + name + "_journal (number " + (postgresql ? "bigserial PRIMARY KEY" : "serial")
                        + ", operation text, id bigint, stamp bigint, note text)");
        for (String operation : List.of("insert", "update", "delete")) {
            String trigger = name + "_" + operation;
            String record =
                    "INSERT INTO %s_journal (operation, id, stamp, note) VALUES ('%s', %3$s.id, %3$s.stamp, %3$s.note)"
                            .formatted(name, operation, operation.equals("delete") ? "OLD" : "NEW");
            if (postgresql) {
                database.execute(
                        "CREATE FUNCTION %s() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN %s; RETURN NULL; END$$"
                                .formatted(trigger, record));
            }
            database.execute("CREATE TRIGGER %s AFTER %s ON %s FOR EACH ROW %s"
                    .formatted(trigger, operation, name, postgresql ? "EXECUTE FUNCTION " + trigger + "()" : record));
        }
    }

    /** What was committed since the last call, in order. */
    public List<Event> takeJournal() throws SQLException {
        return Event.takeAll(database, name + "_journal", "number", "operation");
    }
}
