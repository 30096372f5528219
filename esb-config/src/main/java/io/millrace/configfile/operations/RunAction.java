package io.millrace.configfile.operations;

import io.millrace.config.Procedures;
import io.millrace.config.Program;
import io.millrace.model.TableName;

/** Something to do when a run has ended. */
public sealed interface RunAction {
    /** @param alert an entry under {@code alerts} */
    record Notify(String alert) implements RunAction {}

    record Call(Procedures database, TableName procedure) implements RunAction {}

    record Command(Program program) implements RunAction {}

    /** @param job see {@link Job#name} */
    record Start(String job) implements RunAction {}
}
