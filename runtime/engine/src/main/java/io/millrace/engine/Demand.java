package io.millrace.engine;

import io.millrace.leg.Leg;
import io.millrace.leg.LegState;
import io.millrace.leg.Pause;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Does work that needs some legs to flow. It wakes those that are between runs, and gives up if one is paused. */
final class Demand {
    private static final Duration LOOK = Duration.ofMillis(50);

    private Demand() {}

    interface Work {
        void run() throws InterruptedException;
    }

    static void during(Collection<Leg> legs, Work work) throws InterruptedException {
        legs.forEach(Leg::requireUnpaused);
        List<Runnable> ends = legs.stream().map(Leg::demand).toList();
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            work.run();
            return true;
        });
        Thread worker = new Thread(task, Thread.currentThread().getName());
        worker.setDaemon(true);
        try {
            worker.start();
            while (!isDone(task)) {
                for (Leg leg : legs) {
                    if (leg.status().state() == LegState.PAUSED) {
                        throw Pause.inTheWay(leg.id()).exception();
                    }
                }
            }
        } finally {
            task.cancel(true);
            ends.forEach(Runnable::run);
        }
    }

    private static boolean isDone(FutureTask<Boolean> task) throws InterruptedException {
        try {
            return task.get(LOOK.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : ProblemException.from(e);
        }
    }
}
