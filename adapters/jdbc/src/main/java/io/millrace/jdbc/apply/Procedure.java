package io.millrace.jdbc.apply;

import io.millrace.expressions.Formula;
import io.millrace.expressions.Scope;
import io.millrace.expressions.Subject;
import io.millrace.jdbc.dialect.Rejection;
import io.millrace.jdbc.dialect.Session;
import io.millrace.model.Change;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.parking.Parked;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A stored procedure that is called, in the apply transaction, for the changes of one shape. */
final class Procedure {
    private final Session session;
    private final ProcedureSettings settings;
    private final TableName name;
    private final List<Formula> arguments;
    private final String call;

    private Procedure(Session session, ProcedureSettings settings, Scope scope) throws SQLException {
        this.session = session;
        this.settings = settings;
        this.name = session.catalog().resolve(settings.procedure());
        this.arguments =
                settings.with().stream().map(argument -> argument.bind(scope)).toList();
        this.call = session.statements().call(name, arguments.size());
    }

    /** Throws if an argument does not fit the table. */
    static List<Procedure> of(Table source, Session session, DatabaseTarget target) throws SQLException {
        List<Procedure> procedures = new ArrayList<>();
        for (ProcedureSettings settings : target.placements().calls(source.name())) {
            procedures.add(new Procedure(
                    session, settings, Scope.of(source, target.role().origin().source())));
        }
        return procedures;
    }

    /** Whether it is due for the change, before or else after the tables get it. */
    boolean isDue(Change change, boolean after) {
        return (settings.run() == ProcedureSettings.Run.AFTER) == after && settings.isFor(change.operation());
    }

    List<Problem> check() throws SQLException {
        DatabaseMetaData database = session.connection().getMetaData();
        if (database.supportsStoredProcedures()) {
            try (ResultSet found = database.getProcedures(null, null, name.name())) {
                while (found.next()) {
                    // The schema is a catalog to MySQL, and so is a package to Oracle.
                    if (name.schema().isEmpty()
                            || name.schema().equals(found.getString("PROCEDURE_SCHEM"))
                            || name.schema().equals(found.getString("PROCEDURE_CAT"))) {
                        return List.of();
                    }
                }
            }
        }
        return List.of(Problem.lasting(
                "no-such-procedure",
                "the target has no procedure " + name + " that this user can see",
                "Create it, or correct the name under 'call'. A function will not do."));
    }

    void call(Transaction segment, int index) throws SQLException {
        Subject subject = Subject.of(segment, index);
        Row values = values(subject);
        try (PreparedStatement statement = session.connection().prepareStatement(call)) {
            for (int field = 0; field < values.size(); field++) {
                session.statements()
                        .bindArgument(
                                statement,
                                field + 1,
                                arguments.get(field).type().kind(),
                                values.isAbsent(field) ? null : values.text(field));
            }
            statement.execute();
        } catch (SQLException e) {
            // 45000 is the standard's state for an error that a procedure signals.
            String said = "45000".equals(e.getSQLState())
                    ? String.valueOf(e.getMessage())
                    : session.rejection(e)
                            .map(Rejection::message)
                            .orElseThrow(() -> session.failure("call " + name, e));
            throw Problem.lasting(
                            "procedure-failed",
                            name + " refuses the "
                                    + subject.change().operation().label() + " of "
                                    + subject.change().table().name() + keyOf(subject.change()) + ": " + said,
                            "Mend the procedure or the target's rows and run 'millrace resume', or set on-error: park.")
                    .refusing(subject.change());
        }
    }

    /** What a delete does not tell is absent. */
    private Row values(Subject subject) {
        RowBuilder values = new RowBuilder();
        try {
            for (Formula argument : arguments) {
                if (!argument.write(subject, values) && !(subject.change() instanceof Change.Delete)) {
                    throw argument.lacking(subject);
                }
            }
        } catch (ProblemException e) {
            throw e.problem()
                    .at("the call of " + name + keyOf(subject.change()))
                    .refusing(subject.change());
        }
        return values.build();
    }

    private static String keyOf(Change change) {
        String key = Parked.Why.keyOf(change);
        return key == null ? "" : " for " + key;
    }
}
