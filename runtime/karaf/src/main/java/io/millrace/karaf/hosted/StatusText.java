package io.millrace.karaf.hosted;

import io.millrace.config.Broker;
import io.millrace.config.Size;
import io.millrace.engine.LegReport;
import io.millrace.karaf.Millrace;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Legs' reports as text, which is all that can leave this class loader. */
final class StatusText {
    private StatusText() {}

    /** @param refusal why the config file is not in use, if it is not */
    static Millrace.Status of(List<LegReport> legs, @Nullable String refusal) {
        Stream<String> problems = legs.stream()
                .flatMap(leg -> leg.problems().stream()
                        .map(problem -> problem.at(leg.id()).toString()));
        return new Millrace.Status(
                legs.stream().map(StatusText::row).toList(),
                Stream.concat(Stream.ofNullable(refusal), problems).toList());
    }

    private static List<String> row(LegReport leg) {
        Long lag = leg.lagMillis();
        Broker.Backlog backlog = leg.backlog();
        return List.of(
                leg.id(),
                leg.state().label(),
                lag == null ? "-" : String.format(Locale.ROOT, "%,.1fs", lag / 1000.0),
                backlog == null ? "-" : new Size(backlog.bytes()).toString(),
                String.format(Locale.ROOT, "%,d", leg.changes()));
    }
}
