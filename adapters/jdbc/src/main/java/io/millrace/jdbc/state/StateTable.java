package io.millrace.jdbc.state;

import io.millrace.jdbc.dialect.Catalog;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Finds and makes {@code millrace_state}. A row holds a piece of an item, and the offset at which that piece ends. */
record StateTable(Session session, TableName name) {
    static final String ITEM = " WHERE vault = ? AND item = ?";

    private static final String NAME = "millrace_state";
    private static final ColumnType LABEL = new ColumnType(Kind.TEXT, 200, null);
    private static final Table SHAPE = new Table(
            new TableName("", NAME),
            List.of(
                    Column.of("vault", LABEL),
                    Column.of("item", LABEL),
                    Column.of("ending", Kind.INT64),
                    Column.of("body", Kind.BYTES)),
            List.of("vault", "item", "ending"));

    static StateTable find(Session session) throws SQLException {
        Catalog catalog = session.catalog();
        List<String> homes = catalog.formerHomes(NAME);
        return new StateTable(
                session, catalog.resolve(new TableName(homes.isEmpty() ? catalog.homeSchema() : homes.get(0), NAME)));
    }

    /** The session's connection without the record that some keep of each statement until the commit. */
    static Connection plain(Session session) throws SQLException {
        return session.connection().unwrap(Connection.class);
    }

    String sql() {
        return session.statements().table(name);
    }

    boolean exists() throws SQLException {
        return session.catalog().schemasHolding(NAME).contains(name.schema());
    }

    List<Problem> obstacles() throws SQLException {
        return session.catalog().obstaclesToKeeping(name);
    }

    List<String> plan() throws SQLException {
        if (exists()) {
            return List.of();
        }
        Statements statements = session.statements();
        List<String> plan = new ArrayList<>(session.catalog().missingSchema(name.schema()));
        plan.add(statements.createTable(name, SHAPE));
        plan.addAll(statements.storeUncompressed(name, "body"));
        return plan;
    }

    /** Makes what is missing, and commits. */
    void create() throws SQLException {
        ProblemException.throwIfAny(obstacles());
        session.lockBookkeeping();
        try {
            for (String statement : plan()) {
                session.execute(statement);
            }
        } catch (SQLException e) {
            // MySQL has no lock that would have kept another process from making it.
            session.connection().rollback();
            if (!exists()) {
                throw e;
            }
        }
        session.connection().commit();
    }
}
