package io.millrace.jdbc.shape;

import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.model.Column;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The statements that bring a target table to a source's shape, or the reasons why none can. */
public record Alteration(List<String> statements, List<Problem> problems) {
    /** @param indexes the columns of each index besides the key's */
    public static Alteration creating(Session session, Table source, TableName target, List<List<String>> indexes)
            throws SQLException {
        Statements sql = session.statements();
        List<Column> columns = source.columns().stream()
                .filter(column -> Columns.isKept(sql, source, column))
                .toList();
        List<String> definitions = columns.stream()
                .map(column -> sql.definition(Indexes.keying(source, column, indexes), column)
                        + (column.nullable() ? "" : " NOT NULL"))
                .toList();
        List<String> statements = new ArrayList<>(session.catalog().missingSchema(target.schema()));
        statements.add(sql.createTable(target, definitions, source.key()));
        indexes.forEach(index -> statements.addAll(Indexes.creating(sql, target, index)));
        return new Alteration(
                statements,
                session.catalog()
                        .obstaclesToCreating(
                                target, columns.stream().map(Column::name).toList()));
    }

    public Alteration and(List<String> more) {
        return new Alteration(Stream.concat(statements.stream(), more.stream()).toList(), problems);
    }

    public void carryOut(Session session) throws SQLException {
        ProblemException.throwIfAny(problems);
        if (!statements.isEmpty()) {
            session.settleConstraints();
        }
        for (String statement : statements) {
            session.execute(statement);
        }
    }
}
