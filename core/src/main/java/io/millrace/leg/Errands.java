package io.millrace.leg;

import io.millrace.parking.ParkedOrder;
import io.millrace.parking.ParkedReport;
import io.millrace.problem.ProblemException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/** Orders about parked transactions that wait for a leg's thread. Any thread may add one. */
final class Errands {
    private final BlockingQueue<Errand> waiting = new LinkedBlockingQueue<>();

    private record Errand(ParkedOrder order, CompletableFuture<ParkedReport> report) {}

    CompletableFuture<ParkedReport> add(ParkedOrder order) {
        Errand errand = new Errand(order, new CompletableFuture<>());
        waiting.add(errand);
        return errand.report;
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    /**
     * Carries out what can be. Returns true if a new connection is needed: after a failure, and for a replay, since an old one would not see what the user has mended in the target.
     */
    boolean run(KeptSink sink, Bookmark bookmark, boolean newConnection, Runnable afterEach) {
        for (Errand errand : waiting) {
            if (errand.order.action() == ParkedOrder.Action.REPLAY) {
                if (sink.insideTransaction()) {
                    continue;
                }
                if (!newConnection) {
                    return true;
                }
            }
            waiting.remove(errand);
            try {
                ParkedReport report = sink.attend(errand.order, bookmark);
                afterEach.run();
                errand.report.complete(report);
            } catch (RuntimeException | Error e) {
                // It is the user's to hear of. The leg's own flow may well go on.
                errand.report.completeExceptionally(e);
                return true;
            }
        }
        return false;
    }

    /** For a leg that has no connection to lend. */
    void runEach(Function<ParkedOrder, ParkedReport> attend) {
        for (Errand errand = waiting.poll(); errand != null; errand = waiting.poll()) {
            try {
                errand.report.complete(attend.apply(errand.order));
            } catch (RuntimeException | Error e) {
                errand.report.completeExceptionally(e);
            }
        }
    }

    void fail(ProblemException failure) {
        for (Errand errand = waiting.poll(); errand != null; errand = waiting.poll()) {
            errand.report.completeExceptionally(failure);
        }
    }
}
