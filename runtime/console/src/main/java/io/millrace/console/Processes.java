package io.millrace.console;

import io.millrace.config.Secret;
import io.millrace.configfile.Config;
import io.millrace.engine.Engine;
import io.millrace.leg.Ids;
import io.millrace.leg.Leg;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The processes that run from one state directory. Each holds a lock on a file beside its registration, which the
 * operating system frees however the process ends.
 */
public final class Processes {
    private static final String REGISTRATION = ".json";

    private final Path directory;
    private @Nullable Relay relay;

    public Processes(Path stateDirectory) {
        this.directory = stateDirectory.resolve("processes");
    }

    /** Also finds the processes of other machines, if the broker carries calls. */
    public Processes(Config config) {
        this(config.stateDirectory());
        relay = config.broker().switchboard().map(Relay::new).orElse(null);
    }

    /** Lets commands find this process until the result is closed. The process must not then ask for {@link #running}. */
    public AutoCloseable register(Engine engine, ApiServer api, Optional<Secret> consoleLink) throws IOException {
        Files.createDirectories(directory);
        // Also clears away what killed processes left.
        running(Set.of());
        Path file = directory.resolve(Ids.next() + REGISTRATION);
        FileChannel lock = FileChannel.open(lockOf(file), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        lock.lock();
        Set<String> legs = engine.legs().stream().map(Leg::id).collect(Collectors.toSet());
        try {
            PrivateFiles.write(
                    file,
                    Registration.FORMAT.write(new Registration(
                            ProcessHandle.current().pid(),
                            api.port(),
                            api.token().reveal(),
                            legs,
                            consoleLink.map(Secret::reveal).orElse(null))));
        } catch (IOException e) {
            try (lock) {
                forget(file);
            }
            throw e;
        }
        return () -> {
            try (lock) {
                forget(file);
            }
        };
    }

    /** See {@link Census#owner}. */
    public Optional<ApiClient> owner(String leg) throws IOException {
        return census(List.of(leg)).owner(leg);
    }

    public Census census(Collection<String> legs) throws IOException {
        return new Census(running(legs));
    }

    /** The live processes that run any of the legs. */
    public List<ApiClient> running(Collection<String> legs) throws IOException {
        List<ApiClient> clients = new ArrayList<>();
        if (Files.isDirectory(directory)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "*" + REGISTRATION)) {
                for (Path file : files) {
                    reach(file).filter(client -> client.runsAny(legs)).ifPresent(clients::add);
                }
            }
        }
        for (ApiClient other : onTheBroker(legs)) {
            if (clients.stream().noneMatch(other::isSameAs)) {
                clients.add(other);
            }
        }
        return clients;
    }

    private List<ApiClient> onTheBroker(Collection<String> legs) {
        try {
            return relay == null || legs.isEmpty() ? List.of() : relay.running(legs);
        } catch (ProblemException e) {
            LoggerFactory.getLogger(Processes.class).warn("{}", e.problem().at("Other machines cannot be asked"));
            relay = null;
            return List.of();
        }
    }

    private static Optional<ApiClient> reach(Path file) throws IOException {
        try (FileChannel lock = FileChannel.open(lockOf(file), StandardOpenOption.READ)) {
            if (lock.tryLock(0, Long.MAX_VALUE, true) == null) {
                return Optional.of(new ApiClient(Registration.FORMAT.read(Files.readString(file))));
            }
            forget(file);
            return Optional.empty();
        } catch (NoSuchFileException endedMeanwhile) {
            return Optional.empty();
        }
    }

    private static void forget(Path file) throws IOException {
        Files.deleteIfExists(file);
        Files.deleteIfExists(lockOf(file));
    }

    private static Path lockOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".lock");
    }
}
