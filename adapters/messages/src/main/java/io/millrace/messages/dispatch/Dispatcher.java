package io.millrace.messages.dispatch;

import static java.util.Objects.requireNonNull;

import io.millrace.checkpoint.Calls;
import io.millrace.config.TargetRole;
import io.millrace.leg.LegContext;
import io.millrace.messages.body.Cutter;
import io.millrace.messages.body.Draft;
import io.millrace.messages.body.Refusals;
import io.millrace.messages.settings.MessageSettings;
import io.millrace.messages.settings.Per;
import io.millrace.model.Entry;
import io.millrace.model.Transaction;
import io.millrace.problem.ProblemException;
import io.millrace.xml.Packer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cuts each batch into messages and has a courier deliver them. */
public final class Dispatcher implements Calls {
    public static final int BATCH_BYTES = 256 * 1024;
    private static final Duration LAST_ANSWERS = Duration.ofMinutes(5);

    private final Per per;
    private final Pace pace;
    private final Supplier<Courier> couriers;
    private final ExecutorService callers;
    private final List<Draft> drafts = new ArrayList<>();
    private final Cutter<RuntimeException> cutter;
    private @Nullable Courier courier;
    private Refusals refusals = Refusals.NEVER;

    public Dispatcher(MessageSettings settings, TargetRole role, Pace pace, Supplier<Courier> couriers) {
        this.per = settings.per();
        this.pace = pace;
        this.couriers = couriers;
        this.cutter =
                new Cutter<>(settings, role, BATCH_BYTES, Packer.UNNUMBERED, (draft, packed) -> drafts.add(draft));
        this.callers = Executors.newFixedThreadPool(pace.most(), work -> {
            Thread thread = new Thread(work, role.pipeline() + "/" + role.target() + " caller");
            thread.setDaemon(true);
            return thread;
        });
    }

    /** Refuses a {@code concurrency} that is out of range. */
    public static void requireConcurrency(int concurrency) {
        if (concurrency < 1 || concurrency > 512) {
            throw new IllegalArgumentException("concurrency is " + concurrency + "; write a number from 1 to 512");
        }
    }

    @Override
    public void attach(LegContext context) {
        refusals = new Refusals(context.parking());
    }

    @Override
    public void open() {
        courier = couriers.get();
    }

    @Override
    public void deliver(List<Entry> entries, Consumer<Transaction> receipts) {
        Courier open = requireNonNull(courier, "the sink is not open");
        Precedence order = new Precedence(per);
        cutter.cut(entries);
        for (Draft cut : drafts) {
            Draft draft = cut.without(
                            (part, index) -> !open.wants(part.changes().get(index)))
                    .orElse(cut);
            if (per == Per.CHANGE ? draft.first().isPresent() : !draft.parts().isEmpty()) {
                order.add(draft, open.resources(draft));
            }
        }
        drafts.clear();
        try {
            new Flight(order.jobs(), open, callers, pace, refusals, receipts).run();
        } catch (InterruptedException e) {
            throw ProblemException.interrupted(e);
        }
    }

    /** Waits for calls that are under way, lest they arrive after those of the next connection. */
    @Override
    public void close() {
        callers.shutdown();
        try {
            callers.awaitTermination(LAST_ANSWERS.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        callers.shutdownNow();
        if (courier != null) {
            courier.close();
        }
    }
}
