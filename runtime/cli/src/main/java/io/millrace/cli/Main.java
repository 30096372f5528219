package io.millrace.cli;

import io.millrace.config.Durations;
import io.millrace.engine.WrongCallException;
import io.millrace.host.Failures;
import io.millrace.model.TablePattern;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Picks the command, and turns its failure into a message and an exit status. */
@Command(
        name = "millrace",
        description = "Change data capture over JMS: in order, exactly once.",
        synopsisSubcommandLabel = "COMMAND",
        footer =
                "%nFILE defaults to millrace.yaml. Exit status: 0 success, 1 a problem found or met, 2 a wrong call or config.",
        subcommands = {
            DemoCommand.class,
            InitCommand.class,
            CheckCommand.class,
            PlanCommand.class,
            PreviewCommand.class,
            RunCommand.class,
            StartCommand.class,
            PauseCommand.class,
            ResumeCommand.class,
            StatusCommand.class,
            ConsoleCommand.class,
            TailCommand.class,
            CompareCommand.class,
            RefreshCommand.class,
            ParkedCommand.class,
            BookmarkCommand.class,
            CutOverCommand.class,
            RemoveCommand.class,
            SchemaCommand.class
        })
public final class Main {
    static final int SUCCESS = 0;
    static final int PROBLEM = 1;
    static final int WRONG_CALL = 2;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Shows the version.")
    boolean version;

    private Main() {}

    @Option(
            names = {"-v", "--verbose"},
            scope = ScopeType.INHERIT,
            description = "Shows details and stack traces.")
    void verbose(boolean verbose) {
        System.setProperty(ConsoleLog.VERBOSE, Boolean.toString(verbose));
    }

    @Option(
            names = "--log-format",
            paramLabel = "FORMAT",
            scope = ScopeType.INHERIT,
            description = "text, or json for one object a line on standard error.")
    void logFormat(LogFormat format) {
        LogFormat.choose(format);
    }

    public static void main(String[] arguments) {
        CommandLine commands = new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure));
        commands.registerConverter(TablePattern.class, TablePattern::parse);
        commands.registerConverter(Duration.class, Durations::parse);
        commands.getCommandSpec().version("Millrace " + Main.class.getPackage().getImplementationVersion());
        StopSignal.exit(commands.execute(arguments));
    }

    private static int report(Exception failure) {
        if (Boolean.getBoolean(ConsoleLog.VERBOSE)) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            Terminal.fail(trace.toString().replace("\t", "    "));
        }
        if (failure instanceof WrongCallException) {
            Terminal.fail(failure.getMessage() + ".");
            return WRONG_CALL;
        }
        Failures.explain(failure).problems().forEach(problem -> Terminal.fail(problem.toString()));
        return failure instanceof ConfigCommand.WrongConfigException ? WRONG_CALL : PROBLEM;
    }
}
