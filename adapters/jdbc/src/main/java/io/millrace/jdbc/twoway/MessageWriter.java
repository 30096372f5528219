package io.millrace.jdbc.twoway;

import io.millrace.jdbc.Queries;
import io.millrace.jdbc.dialect.Session;
import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Puts one pipeline's messages into its target's log, as part of the open transaction. They leave no row behind. */
public final class MessageWriter {
    private static final Table SHAPE = new Table(
            new TableName("", LogMessage.TABLE),
            List.of(Column.of("pipeline", new ColumnType(Kind.TEXT, 200, null)), Column.of("body", Kind.TEXT)),
            List.of("pipeline"));

    private final Session session;
    private final String pipeline;
    private final TableName name;

    /** @param schema the bookkeeping's */
    public MessageWriter(Session session, String pipeline, String schema) throws SQLException {
        this.session = session;
        this.pipeline = pipeline;
        this.name = session.catalog().resolve(new TableName(schema, LogMessage.TABLE));
    }

    /** The statement that makes the table, if one is needed and missing. */
    public List<String> plan() throws SQLException {
        if (session.messageQuery().isPresent()
                || session.catalog().describe(name).isPresent()) {
            return List.of();
        }
        return List.of(session.statements().createTable(name, SHAPE));
    }

    /** Makes what is missing, and commits. */
    public void create() throws SQLException {
        for (String statement : plan()) {
            session.execute(statement);
        }
        session.connection().commit();
    }

    public void write(LogMessage message) throws SQLException {
        String body = LogMessage.FORMAT.write(message);
        Optional<String> query = session.messageQuery();
        if (query.isPresent()) {
            Queries.query(session.connection(), query.get(), row -> true, LogMessage.PREFIX + pipeline, body);
        } else {
            String table = session.statements().table(name);
            Queries.update(
                    session.connection(), "INSERT INTO " + table + " (pipeline, body) VALUES (?, ?)", pipeline, body);
            Queries.update(session.connection(), "DELETE FROM " + table + " WHERE pipeline = ?", pipeline);
        }
    }
}
