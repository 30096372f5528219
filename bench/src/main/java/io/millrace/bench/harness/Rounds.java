package io.millrace.bench.harness;

import io.millrace.bench.report.Results;
import io.millrace.bench.report.Sample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Lets the contenders take turns, so that a drift in the machine's speed touches them all. */
public final class Rounds {
    /** One run of one contender. */
    @FunctionalInterface
    public interface Run<C> {
        Sample of(C contender) throws Exception;
    }

    private Rounds() {}

    /** A contender that fails is recorded as failed and runs no more. */
    public static <C extends Contender> Results alternate(int rounds, List<C> contenders, Run<C> run) {
        Results results = new Results(contenders.stream().map(Contender::name).toList());
        List<C> order = new ArrayList<>(contenders);
        for (int round = 1; round <= rounds; round++) {
            for (C contender : order) {
                if (results.failure(contender.name()).isEmpty()) {
                    System.err.print("  round " + round + ", " + contender.name() + ": ");
                    try {
                        Sample sample = run.of(contender);
                        results.add(contender.name(), sample);
                        System.err.printf(Locale.ROOT, "%,.2f%n", sample.figure());
                    } catch (Exception e) {
                        results.fail(contender.name(), Objects.requireNonNullElse(e.getMessage(), e.toString()));
                        System.err.println(e);
                    }
                }
            }
            Collections.rotate(order, -1);
        }
        return results;
    }
}
