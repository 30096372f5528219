package io.millrace.statestore;

import io.millrace.leg.Ids;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.SharedState;
import io.millrace.state.StateStore;
import io.millrace.state.Vault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A leg's state in two SQLite files, which are made by the first write. A seal makes writes durable in the log alone.
 * The entries take them in a transaction that is committed seldom, and only at a stamp that is confirmed, so nothing
 * there ever has to be undone.
 */
public final class StateFile implements StateStore {
    private static final int FORMAT = 1;
    private static final List<String> SCHEMA = Stream.concat(
                    TableSpace.SCHEMA.stream(), Stream.of("CREATE TABLE settled (stamp TEXT NOT NULL)"))
            .toList();
    // A start after a kill makes this much of writes again.
    private static final long MOST_LOG_BYTES = 32L << 20;
    private static final String EMPTY_STAMP = "empty";

    private final String vaultName;
    private final @Nullable SharedState shared;
    private final Path file;
    private final Path logFile;
    private final Map<String, TableSpace> tables = new HashMap<>();
    private final Writes writes = new Writes(part -> log().add(part));
    private final WriteBehind behind = new WriteBehind();
    // Spaces whose last write was a put.
    private final Set<String> filled = new HashSet<>();
    private @Nullable Vault vault;
    private @Nullable StateDatabase entries;
    private @Nullable StateLog log;
    // Until this is set the state is empty, whatever the files hold.
    private boolean inFile;
    private boolean unsealed;
    private String sealed = EMPTY_STAMP;
    private boolean empty = true;

    /** @param leg its id */
    public StateFile(Path stateDirectory, String leg) {
        this(stateDirectory, leg, null);
    }

    /** @param shared where the files have their doubles */
    public StateFile(Path stateDirectory, String leg, @Nullable SharedState shared) {
        this.vaultName = "the state of " + leg;
        this.shared = shared;
        this.file = stateDirectory.resolve("legs").resolve(leg.replace('/', '.') + ".db");
        this.logFile = file.resolveSibling(file.getFileName() + "-log");
    }

    /** False if it is certain, without asking a server, that nothing was ever kept. */
    public boolean mayExist() {
        return shared != null || Files.exists(file);
    }

    /** Deletes the files, which must not be in use. Returns a line if there were any. */
    public List<String> delete() {
        List<String> lines = new ArrayList<>(shared == null ? List.of() : shared.remove(vaultName));
        try {
            StateDatabase.delete(logFile);
            if (StateDatabase.delete(file)) {
                lines.add("state " + file);
            }
            return lines;
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    @Override
    public void lock() {
        if (shared != null) {
            vault = shared.claim(vaultName);
        } else if (mayExist()) {
            entries();
        }
    }

    @Override
    public void resume(@Nullable String named) {
        if (named == null) {
            return;
        }
        if (!mayExist() || !reach(named)) {
            throw Problem.lasting(
                            LOST_CODE,
                            file + " is missing, or is not the one that goes with the target's bookmark"
                                    + "\nIt holds the leg's parked transactions and what its steps remember.",
                            "Run Millrace with the state directory that it last used, or reload with 'millrace refresh'. "
                                    + SharedState.ADVICE)
                    .exception();
        }
        sealed = named;
        empty = false;
        inFile = true;
        settle();
    }

    @Override
    public @Nullable String seal() {
        if (unsealed) {
            sealed = Ids.next() + Ids.next();
            empty = filled.isEmpty() && TableSpace.allEmpty(upToDate());
            log().seal(writes.endPart(), sealed);
            unsealed = false;
        }
        return empty ? null : sealed;
    }

    @Override
    public boolean unsealed() {
        return unsealed;
    }

    @Override
    public void confirm() {
        if (inFile && !unsealed && log().bytes() > MOST_LOG_BYTES) {
            settle();
        }
    }

    @Override
    public Space space(String name) {
        return new LoggedSpace(name);
    }

    @Override
    public void close() {
        behind.end();
        if (log != null) {
            log.close();
        }
        if (entries != null) {
            entries.close();
        }
        if (vault != null) {
            vault.close();
        }
    }

    /** Brings the entries to the stamp, if the log leads there from them or from nothing. */
    private boolean reach(String named) {
        String settled =
                entries().read("SELECT stamp FROM settled").stream().findFirst().orElse(EMPTY_STAMP);
        if (settled.equals(named)) {
            return true;
        }
        OptionalLong from = log().find(settled);
        OptionalLong to = log().find(named);
        boolean anew = from.isEmpty();
        if (anew) {
            from = log().find(EMPTY_STAMP);
        }
        if (from.isEmpty() || to.isEmpty() || from.getAsLong() > to.getAsLong()) {
            return false;
        }
        if (anew) {
            TableSpace.clearAll(entries());
        }
        log().read(from.getAsLong(), to.getAsLong(), part -> Writes.redo(part, this::table));
        return true;
    }

    private void settle() {
        upToDate().write("REPLACE INTO settled (rowid, stamp) VALUES (1, ?)", sealed);
        entries().commit();
        log().restart(sealed);
    }

    private StateDatabase upToDate() {
        behind.await();
        return entries();
    }

    private StateDatabase entries() {
        if (entries == null) {
            entries = open(file, SCHEMA);
        }
        return entries;
    }

    private StateLog log() {
        if (log == null) {
            log = new StateLog(open(logFile, StateLog.SCHEMA));
        }
        return log;
    }

    private StateDatabase open(Path path, List<String> schema) {
        try {
            Files.createDirectories(path.resolveSibling(""));
        } catch (IOException e) {
            throw unusable(e);
        }
        return new StateDatabase(
                path,
                "state",
                FORMAT,
                schema,
                "Restore it, or delete it and reload with 'millrace refresh'.",
                vault,
                null);
    }

    private TableSpace table(String name) {
        return tables.computeIfAbsent(name, first -> new TableSpace(entries(), name));
    }

    private ProblemException unusable(IOException failure) {
        return StateDatabase.unusable("state", file, failure.toString()).exception(failure);
    }

    private final class LoggedSpace implements Space {
        private final String name;

        LoggedSpace(String name) {
            this.name = name;
        }

        @Override
        public byte @Nullable [] get(byte[] key) {
            return inFile ? reading().get(key) : null;
        }

        @Override
        public List<byte @Nullable []> getAll(List<byte[]> keys) {
            return inFile ? reading().getAll(keys) : Space.super.getAll(keys);
        }

        @Override
        public List<Pair> scan(byte[] prefix, byte @Nullable [] after, int limit) {
            return inFile ? reading().scan(prefix, after, limit) : List.of();
        }

        @Override
        public void put(byte[] key, byte[] value) {
            putAll(List.of(new Pair(key, value)));
        }

        @Override
        public void remove(byte[] key) {
            removeAll(List.of(key));
        }

        @Override
        public void putAll(List<Pair> pairs) {
            if (!pairs.isEmpty()) {
                List<Pair> copy = List.copyOf(pairs);
                write(copy.size(), table -> table.putAll(copy));
                filled.add(name);
                pairs.forEach(pair -> writes.put(name, pair.key(), pair.value()));
            }
        }

        @Override
        public void removeAll(List<byte[]> keys) {
            if (inFile && !keys.isEmpty()) {
                List<byte[]> copy = List.copyOf(keys);
                write(copy.size(), table -> table.removeAll(copy));
                keys.forEach(key -> writes.remove(name, key));
            }
        }

        @Override
        public void clear() {
            if (inFile) {
                write(1, TableSpace::clear);
                writes.clear(name);
            }
        }

        private TableSpace reading() {
            behind.await();
            return table(name);
        }

        private void write(int keys, Consumer<TableSpace> write) {
            if (!inFile) {
                TableSpace.clearAll(entries());
                log().restart(EMPTY_STAMP);
                inFile = true;
            }
            unsealed = true;
            filled.remove(name);
            behind.add(keys, () -> write.accept(table(name)));
        }
    }
}
