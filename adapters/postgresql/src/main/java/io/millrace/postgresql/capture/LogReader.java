package io.millrace.postgresql.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.jdbc.log.BatchBuilder;
import io.millrace.jdbc.log.Thresholds;
import io.millrace.jdbc.twoway.Echoes;
import io.millrace.jdbc.twoway.LogMessage;
import io.millrace.model.Change;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns pgoutput's messages into transactions, and knows how far it has come. */
final class LogReader {
    private static final Instant EPOCH = Instant.parse("2000-01-01T00:00:00Z");
    private static final int MESSAGES_BETWEEN_LOOKS_AT_CLOCK = 1024;

    private final LogStream stream;
    private final BatchBuilder batch;
    private final TableFollower follower;
    private final Relations relations;
    private final Echoes echoes;

    private final Thresholds thresholds;
    private boolean inTransaction;
    private long passed;
    private long lastBegun;
    private long lastBegunTime;
    private long lastRowsPlace;
    private long lastRowsTime;
    private long messages;
    private long messagesGiven;
    private long mostTransactions = Long.MAX_VALUE;

    /** Why reading stopped. */
    enum Stop {
        NOTHING_WAITING,
        AT_LIMIT,
        /** The batch is full or old enough, or a mark may be due. */
        BATCH_DUE
    }

    LogReader(
            LogStream stream,
            LogPosition start,
            BatchBuilder batch,
            TableFollower follower,
            Relations relations,
            Echoes echoes) {
        this.echoes = echoes;
        this.stream = stream;
        this.batch = batch;
        this.follower = follower;
        this.relations = relations;
        this.thresholds = new Thresholds(start.thresholds());
        this.passed = start.place();
        this.messagesGiven = start.messages();
        this.lastRowsPlace = start.last().place();
        this.lastRowsTime = start.last().time();
    }

    /** Every transaction that commits before this place is in the batch or has been given out. */
    long passed() {
        return passed;
    }

    /** Where the latest transaction that was begun commits. */
    long lastBegun() {
        return lastBegun;
    }

    /** How many row messages lie behind the segments given out of the transaction at {@link #passed}. */
    long messagesGiven() {
        return messagesGiven;
    }

    /** The latest transaction before {@link #passed} that had rows. */
    LogPosition.Commit lastWithRows() {
        return new LogPosition.Commit(lastRowsPlace, lastRowsTime);
    }

    List<Thresholds.Stored> thresholds() {
        return thresholds.stored();
    }

    void limit(long transactions) {
        mostTransactions = transactions;
    }

    /** Whether it has given out as many transactions as it may. */
    boolean limited() {
        return batch.transactions() >= mostTransactions && !follower.loads().active() && betweenTransactions();
    }

    boolean betweenTransactions() {
        return !inTransaction && !batch.isSplit();
    }

    /**
     * @param limit no transaction that commits at or beyond this place is begun
     * @param until by {@link System#nanoTime}
     */
    Stop read(long limit, long until) throws SQLException {
        try {
            return readMessages(limit, until);
        } catch (BufferUnderflowException e) {
            throw Malformed.message("a short message").exception(e);
        }
    }

    private Stop readMessages(long limit, long until) throws SQLException {
        for (int count = 1; ; count++) {
            ByteBuffer message = stream.read();
            if (message == null) {
                if (betweenTransactions()) {
                    passed = Math.max(passed, stream.serverPlace());
                }
                return Stop.NOTHING_WAITING;
            }
            byte tag = message.get();
            switch (tag) {
                case 'B' -> {
                    if (!begin(message, limit)) {
                        stream.putBack(message);
                        return Stop.AT_LIMIT;
                    }
                }
                case 'C' -> {
                    boolean wasSplit = batch.isSplit();
                    commit(message);
                    if (wasSplit || System.nanoTime() - until >= 0) {
                        return Stop.BATCH_DUE;
                    }
                }
                case 'I', 'U', 'D', 'T', 'M' -> {
                    if (messages < messagesGiven) {
                        recall(tag, message);
                    } else if (!change(tag, message)) {
                        stream.putBack(message);
                        if (batch.isEmpty() && !batch.isSplit()) {
                            relations.beforeSplit();
                        }
                        messagesGiven = batch.splitIfEmpty() ? messages : messagesGiven;
                        return Stop.BATCH_DUE;
                    }
                    messages++;
                }
                case 'R' -> relations.describe(Relation.parse(message));
                case 'Y', 'O' -> {
                    // Types are read from the catalog, and a change counts whatever its origin.
                }
                default ->
                    throw Malformed.message("a message of the kind " + tag).exception();
            }
            if (count % MESSAGES_BETWEEN_LOOKS_AT_CLOCK == 0 && System.nanoTime() - until >= 0) {
                return Stop.BATCH_DUE;
            }
        }
    }

    private boolean begin(ByteBuffer message, long limit) {
        long commit = message.getLong();
        if (batch.isSplit() && commit != passed) {
            throw Slot.positionGone("the transaction at " + SourceDatabase.lsn(passed) + " is no longer in the log");
        }
        passed = commit;
        if ((commit >= limit && !batch.isSplit()) || limited()) {
            return false;
        }
        lastBegunTime = message.getLong();
        Instant committed = EPOCH.plus(lastBegunTime, ChronoUnit.MICROS);
        long id = Integer.toUnsignedLong(message.getInt());
        follower.passed(commit);
        thresholds.reach(commit, committed);
        batch.begin(Long.toString(id), committed, SourceDatabase.lsn(commit));
        relations.begin(id, commit);
        echoes.begin();
        inTransaction = true;
        lastBegun = commit;
        messages = 0;
        return true;
    }

    private void commit(ByteBuffer message) {
        batch.commit();
        if (messages > 0) {
            lastRowsPlace = lastBegun;
            lastRowsTime = lastBegunTime;
        }
        passed = message.getLong(message.position() + 1 + Long.BYTES);
        inTransaction = false;
        messagesGiven = 0;
    }

    /** Returns false if the batch has no room for it. */
    private boolean change(byte tag, ByteBuffer message) throws SQLException {
        if (tag == 'T') {
            return truncate(message);
        }
        if (!batch.hasRoom(1)) {
            return false;
        }
        if (tag == 'M') {
            add(hear(message));
            return true;
        }
        RowDecoder decoder = relations.decoder(message.getInt());
        if (decoder != null && thresholds.admit(decoder.table().name()) && !echoes.dropsAll()) {
            Change change = echoes.pass(relations.decode(decoder, tag, message));
            if (change instanceof Change.Update update && update.before() != null) {
                follower.loads().updated(update.table(), update.before(), update.after());
            }
            add(change);
        }
        return true;
    }

    /** A message that an earlier connection has given out may bear on the rest of its transaction, or call for a load. */
    private void recall(byte tag, ByteBuffer message) throws SQLException {
        if (tag == 'M') {
            hear(message);
        } else if (tag != 'T') {
            RowDecoder decoder = relations.decoder(message.getInt());
            if (decoder != null && thresholds.admit(decoder.table().name())) {
                relations.decode(decoder, tag, message);
            }
        }
    }

    private void add(@Nullable Change change) {
        if (change != null) {
            batch.add(change);
        }
    }

    private @Nullable Change hear(ByteBuffer message) {
        // Its flags and its place say nothing new.
        message.position(message.position() + 1 + Long.BYTES);
        StringBuilder prefix = new StringBuilder();
        for (byte next = message.get(); next != 0; next = message.get()) {
            prefix.append((char) next);
        }
        if (!inTransaction
                || prefix.indexOf(LogMessage.PREFIX) != 0
                || !echoes.listensTo(prefix.substring(LogMessage.PREFIX.length()))) {
            return null;
        }
        // The body is the rest, so its length says nothing new either.
        message.getInt();
        return echoes.hear(UTF_8.decode(message).toString());
    }

    private boolean truncate(ByteBuffer message) throws SQLException {
        int tables = message.getInt();
        if (!batch.hasRoom(tables)) {
            return false;
        }
        message.get();
        for (int index = 0; index < tables; index++) {
            RowDecoder decoder = relations.decoder(message.getInt());
            if (decoder != null && thresholds.admit(decoder.table().name())) {
                batch.add(new Change.Truncate(decoder.table()));
            }
        }
        return true;
    }
}
