package io.millrace.host;

import io.millrace.config.Broker;
import io.millrace.config.Secret;
import io.millrace.console.ApiServer;
import io.millrace.console.LastReports;
import io.millrace.console.Processes;
import io.millrace.console.Relay;
import io.millrace.console.web.Console;
import io.millrace.engine.Engine;
import io.millrace.engine.Scheduler;
import io.millrace.host.alerts.Alerts;
import io.millrace.problem.ProblemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs an engine's legs, and what goes with them. */
public final class Host implements AutoCloseable {
    private static final Duration SAVE_INTERVAL = Duration.ofSeconds(10);
    private static final Logger LOG = LoggerFactory.getLogger(Host.class);

    private final Engine engine;
    private final Optional<Secret> consoleLink;
    /** The last one started comes first. */
    private final Deque<AutoCloseable> parts = new ArrayDeque<>();

    /** Returns once the legs have been started. A failure leaves nothing running. */
    public Host(Engine engine) {
        this.engine = engine;
        try {
            Path stateDirectory = Files.createDirectories(engine.config().stateDirectory());
            // First, so that a port that is taken stops the start before anything flows.
            consoleLink = hasConsole() ? Optional.of(part(new Console(engine)).link()) : Optional.empty();
            if (engine.usesQueues()) {
                startBroker(engine.config().broker());
            }
            part(keepReports(new LastReports(stateDirectory)));
            Alerts alerts = part(new Alerts(engine));
            part(startRoutes());
            part(engine.scheduler().start(alerts::tell));
            ApiServer api = part(new ApiServer(engine));
            part(new Persevering(
                    () -> new Processes(stateDirectory).register(engine, api, consoleLink),
                    "Commands cannot reach this process"));
            engine.config().broker().switchboard().ifPresent(board -> part(new Relay(board).join(engine, api)));
        } catch (Exception | Error e) {
            close();
            throw Failures.explain(e);
        }
    }

    /** The console's address with its token, for a person and not for a log. Empty if there is none. */
    public Optional<Secret> consoleLink() {
        return consoleLink;
    }

    @Override
    public void close() {
        engine.stop();
        for (AutoCloseable part = parts.poll(); part != null; part = parts.poll()) {
            try {
                part.close();
            } catch (Exception e) {
                LOG.warn("While stopping: {}", ProblemException.from(e).problem());
            }
        }
    }

    /** A command's own process leaves the console's port to the one that runs for good. */
    private boolean hasConsole() {
        return engine.config().console().enabled() && engine.scheduler().mode() != Scheduler.Mode.ERRAND;
    }

    private <P extends AutoCloseable> P part(P part) {
        parts.push(part);
        return part;
    }

    private AutoCloseable keepReports(LastReports lastReports) {
        Runnable save = () -> {
            try {
                lastReports.save(engine.reports());
            } catch (RuntimeException e) {
                LOG.debug("The status was not saved", e);
            }
        };
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> daemon(task, "status"));
        var unused = timer.scheduleWithFixedDelay(save, 0, SAVE_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
        return () -> {
            timer.shutdown();
            if (timer.awaitTermination(SAVE_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
                save.run();
            }
        };
    }

    private CamelContext startRoutes() throws Exception {
        DefaultCamelContext camel = new DefaultCamelContext();
        camel.disableJMX();
        camel.setLoadTypeConverters(false);
        camel.addRoutes(engine.routes());
        camel.start();
        return camel;
    }

    /** The broker takes as long to start as all the rest, so it starts alongside. */
    private static void startBroker(Broker broker) {
        Runnable start = () -> {
            try {
                broker.start();
            } catch (ProblemException e) {
                LOG.debug("The legs will meet this too", e);
            }
        };
        daemon(start, "broker start").start();
    }

    private static Thread daemon(Runnable task, String name) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}
