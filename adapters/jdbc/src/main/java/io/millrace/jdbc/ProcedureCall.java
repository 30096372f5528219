package io.millrace.jdbc;

import io.millrace.jdbc.dialect.Dialect;
import io.millrace.jdbc.dialect.Dialects;
import io.millrace.jdbc.dialect.Session;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** Calls a stored procedure outside any leg. */
final class ProcedureCall {
    private ProcedureCall() {}

    static void run(DatabaseConnection database, TableName procedure) {
        Dialect dialect = Dialects.of(database)
                .orElseThrow(() -> Problem.lasting(
                                "cannot-call",
                                "Millrace cannot call procedures of " + database.describe(),
                                "Use a 'command' action with the database's own client.")
                        .exception());
        try (Session session = dialect.visit(database, false)) {
            try {
                String call = session.statements().call(session.catalog().resolve(procedure), 0);
                try (PreparedStatement statement = session.connection().prepareStatement(call)) {
                    statement.execute();
                }
                session.connection().commit();
            } catch (SQLException e) {
                throw session.failure("call " + procedure, e);
            }
        }
    }
}
