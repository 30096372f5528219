package io.millrace.karaf;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.apache.karaf.shell.api.action.Action;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.table.ShellTable;
import org.jspecify.annotations.Nullable;

/** {@code millrace:status}. */
@Service
@Command(scope = "millrace", name = "status", description = "Shows the state, lag and backlog of each leg.")
public final class StatusCommand implements Action {
    @Reference
    @Nullable
    Millrace millrace;

    @Override
    public @Nullable Object execute() {
        Millrace.Status status = requireNonNull(millrace).status();
        if (!status.legs().isEmpty()) {
            ShellTable table = new ShellTable();
            List.of("Leg", "State", "Lag", "Backlog", "Changes").forEach(table::column);
            status.legs().forEach(leg -> table.addRow().addContent(leg.toArray()));
            table.print(System.out);
        }
        // A problem may quote a row's key, which must not drive the terminal.
        status.problems().forEach(problem -> System.out.println(problem.replaceAll("[\\p{Cc}&&[^\\n]]", "?")));
        return null;
    }
}
