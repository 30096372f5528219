package io.millrace.jms.artemis;

import io.millrace.config.Switchboard;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls as letters between {@link Inbox}es: the request, then each line of the answer, then an end mark. */
final class ArtemisSwitchboard implements Switchboard {
    private static final Logger LOG = LoggerFactory.getLogger(ArtemisSwitchboard.class);
    private static final Duration LOOK = Duration.ofSeconds(1);
    private static final String END = "\n";

    private final Supplier<ArtemisLink> links;

    ArtemisSwitchboard(Supplier<ArtemisLink> links) {
        this.links = links;
    }

    @Override
    public AutoCloseable attach(Answerer answerer) {
        AtomicBoolean closed = new AtomicBoolean();
        Thread listener = inBackground(() -> listen(answerer, closed));
        return () -> {
            closed.set(true);
            listener.interrupt();
            listener.join(LOOK.toMillis());
        };
    }

    @Override
    public List<String> numbers() {
        try (ArtemisLink link = links.get()) {
            return Inbox.on(link, Inbox.PROCESSES);
        }
    }

    @Override
    public void call(String number, String request, Consumer<String> lines) {
        try (ArtemisLink link = links.get()) {
            Inbox inbox = new Inbox(link, Inbox.CALLERS);
            inbox.send(Inbox.PROCESSES, number, request);
            while (true) {
                String line = inbox.next(LOOK).map(Inbox.Letter::text).orElse(null);
                if (END.equals(line)) {
                    return;
                } else if (line != null) {
                    lines.accept(line);
                } else if (!inbox.reaches(number)) {
                    throw hungUp().exception();
                }
            }
        } catch (InterruptedException e) {
            throw ProblemException.interrupted(e);
        }
    }

    private void listen(Answerer answerer, AtomicBoolean closed) {
        while (!closed.get()) {
            try (ArtemisLink link = links.get()) {
                Inbox inbox = new Inbox(link, Inbox.PROCESSES);
                while (!closed.get()) {
                    inbox.next(LOOK)
                            .ifPresentOrElse(
                                    call -> inBackground(() -> answer(inbox, call, answerer)), inbox::requireOpen);
                }
            } catch (InterruptedException e) {
                return;
            } catch (RuntimeException e) {
                Problem problem = ProblemException.from(e).problem();
                if (problem.lasting() && !closed.get()) {
                    LOG.warn("{}", problem.at("Commands on other machines cannot reach this process"));
                    return;
                }
                LOG.debug("calls from other machines are interrupted", e);
                LockSupport.parkNanos(LOOK.toNanos());
            }
        }
    }

    private static void answer(Inbox inbox, Inbox.Letter call, Answerer answerer) {
        try {
            try {
                answerer.answer(call.text(), line -> {
                    if (!inbox.reaches(call.from())) {
                        throw hungUp().exception();
                    }
                    inbox.send(Inbox.CALLERS, call.from(), line);
                });
            } finally {
                inbox.send(Inbox.CALLERS, call.from(), END);
            }
        } catch (RuntimeException e) {
            LOG.debug("a call from another machine ended early", e);
        }
    }

    private static Problem hungUp() {
        return Problem.passing(
                "no-answer",
                "the other Millrace process has ended, frozen or lost the broker",
                "See 'millrace status', and give the command again.");
    }

    private static Thread inBackground(Runnable task) {
        Thread thread = new Thread(task, "switchboard");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
