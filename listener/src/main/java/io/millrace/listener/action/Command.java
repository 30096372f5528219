package io.millrace.listener.action;

import io.millrace.config.Program;
import io.millrace.listener.ledger.Notice;
import io.millrace.listener.settings.Action;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs a program, with no shell between. */
record Command(Action action, Path scratch) implements Reaction {
    @Override
    public void tell(Notice.Event event) throws IOException {
        List<String> line = action.command().stream()
                .map(argument -> filled(argument, event))
                .toList();
        new Program(line, action.directory(), action.timeout())
                .run(
                        Map.of(
                                "MILLRACE_PIPELINE", event.pipeline(),
                                "MILLRACE_FILE_NAME", event.file(),
                                "MILLRACE_FILE_PATH", event.path(),
                                "MILLRACE_CHANGES", Long.toString(event.changes()),
                                "MILLRACE_PROBLEM", event.problem()),
                        scratch.resolve("output"));
    }

    private static String filled(String argument, Notice.Event event) {
        if (!argument.equals(Action.FILE_NAME) && !argument.equals(Action.FILE_PATH)) {
            return argument;
        }
        String value = argument.equals(Action.FILE_NAME) ? event.file() : event.path();
        // A sender must not be able to pass an option.
        return value.startsWith("-") ? "./" + value : value;
    }
}
