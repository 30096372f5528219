package io.millrace.jms.artemis;

import io.millrace.config.ListenAddress;
import io.millrace.config.Secret;
import io.millrace.jms.provider.JmsProvider;
import io.millrace.jms.provider.Link;
import io.millrace.jms.provider.QueueUse;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A persistent broker inside this process. It starts on first use, and opens a port only for outside readers. */
final class EmbeddedArtemis implements JmsProvider {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedArtemis.class);
    private static final ListenAddress DEFAULT_ADDRESS = new ListenAddress("127.0.0.1", 61616);

    private final EmbeddedSettings settings;
    private final BrokerDirectory directory;
    private final ListenAddress address;
    private final Set<QueueUse> offered = new LinkedHashSet<>();
    private @Nullable EmbeddedServer server;
    private boolean listening;
    private boolean closed;

    EmbeddedArtemis(EmbeddedSettings settings, Path stateDirectory) {
        this.settings = settings;
        this.directory = new BrokerDirectory(stateDirectory);
        this.address = Objects.requireNonNullElse(settings.listen(), DEFAULT_ADDRESS);
    }

    @Override
    public String describe() {
        return "the embedded broker";
    }

    @Override
    public String ownQueue(String... parts) {
        return OwnQueues.name(parts);
    }

    @Override
    public synchronized void offer(QueueUse queue) {
        offered.add(queue);
        if (listening && server != null) {
            admit(server, queue);
        }
    }

    @Override
    public synchronized void start() {
        EmbeddedServer running = running();
        if (listening || !wantsPort()) {
            return;
        }
        // First the queues, so that a consumer who can connect also finds its own.
        try (Link link = running.connect(describe())) {
            offered.forEach(link::prepare);
        }
        offered.forEach(queue -> admit(running, queue));
        Logins.Login login = new Logins.Login(settings.user(), password());
        try {
            running.listen(address, login);
        } catch (Exception e) {
            throw portProblem(e).exception(e);
        }
        listening = true;
        LOG.info("broker: {}", access());
    }

    @Override
    public boolean neverUsed() {
        return !Files.exists(directory.data());
    }

    @Override
    public Link connect() {
        return running().connect(describe());
    }

    @Override
    public synchronized List<Problem> check(List<QueueUse> queues) {
        try {
            // The port of a running Millrace is rightly in use.
            if (wantsPort() && server == null && !directory.locked()) {
                new ServerSocket(address.port(), 1, InetAddress.getByName(address.host())).close();
            }
            return List.of();
        } catch (IOException e) {
            return List.of(portProblem(e));
        }
    }

    @Override
    public List<String> plan(List<QueueUse> queues) {
        return queues.stream()
                .map(queue -> "queue " + queue.name() + (queue.own() ? " in " + directory.data() : ": " + access()))
                .toList();
    }

    @Override
    public synchronized void close() {
        closed = true;
        stop();
    }

    private synchronized EmbeddedServer running() {
        if (closed) {
            throw Problem.passing("stopping", "the embedded broker has stopped", "Start Millrace again.")
                    .exception();
        }
        if (server != null && server.running()) {
            return server;
        }
        boolean wasListening = listening;
        stop();
        EmbeddedServer started;
        try {
            started = new EmbeddedServer(directory, settings.minDiskFree());
            server = started;
            started.start();
        } catch (Exception e) {
            stop();
            throw e instanceof ProblemException known
                    ? known
                    : directoryProblem(e).exception(e);
        }
        if (wasListening) {
            start();
        }
        return started;
    }

    private static void admit(EmbeddedServer server, QueueUse queue) {
        if (queue.role() == QueueUse.Role.SOURCE) {
            server.admitSenders(queue.name());
        }
    }

    private void stop() {
        if (server != null) {
            server.close();
        }
        server = null;
        listening = false;
    }

    private boolean wantsPort() {
        return settings.listen() != null || !offered.isEmpty();
    }

    private Secret password() {
        try {
            return settings.password() != null ? settings.password() : directory.password();
        } catch (IOException e) {
            throw directoryProblem(e).exception(e);
        }
    }

    private String access() {
        return "programs connect to " + address + " by Core, AMQP or STOMP, as user " + settings.user()
                + " with the password in " + (settings.password() != null ? "the config" : directory.passwordFile());
    }

    private Problem directoryProblem(Exception failure) {
        return Problem.passing(
                "broker-directory",
                "the embedded broker cannot work in " + directory.data() + "\n" + failure,
                "Check that the state-directory can be written and that its disk has room.");
    }

    private Problem portProblem(Exception failure) {
        Throwable origin = failure;
        while (origin.getCause() != null) {
            origin = origin.getCause();
        }
        return Problem.lasting(
                "broker-port",
                "the embedded broker cannot listen on " + address + ": " + origin.getMessage(),
                "Stop what uses that port, or choose another, as in broker: {listen: \"127.0.0.1:61626\"}.");
    }
}
