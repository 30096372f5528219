package io.millrace.postgresql.capture;

import static java.util.Objects.requireNonNull;

import io.millrace.model.Change;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.postgresql.catalog.Attribute;
import io.millrace.postgresql.catalog.CatalogTable;
import io.millrace.postgresql.catalog.Member;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each logged change the shape that its table had at the time, from the log's word and the catalog's. */
final class Relations {
    private static final int MOST_SINGLE_LOOKS = 20;

    private final SourceDatabase database;
    private final TableFollower follower;
    private final Map<Integer, Described> relations = new HashMap<>();
    private final Map<TableName, Long> reloadCovers = new HashMap<>();
    private long transaction;
    private long commit;
    private long typesCover;
    private long justDescribed;
    private int singleLooks;

    private static final class Described {
        final Relation relation;
        int revision = -1;

        @Nullable
        RowDecoder decoder;

        Described(Relation relation) {
            this.relation = relation;
        }
    }

    Relations(SourceDatabase database, TableFollower follower) {
        this.database = database;
        this.follower = follower;
    }

    void begin(long transactionId, long commitPlace) {
        transaction = transactionId;
        commit = commitPlace;
        justDescribed = 0;
    }

    /** The server sends this before a table's first change, and again after anything that may have altered it. */
    void describe(Relation relation) throws SQLException {
        if (differs(relation)
                || formerRoot(relation).isPresent()
                || !(follower.covers(commit) || isUnaltered(relation))) {
            lookAfterCommit();
        }
        formerRoot(relation).ifPresent(root -> follower.suspect(root.name()));
        database.catalog()
                .table(relation.oid())
                .filter(now -> relation.crosses(now)
                        || !relation.name().equals(now.name())
                        || follower.followed(relation.name()).isEmpty())
                .ifPresent(now -> follower.suspect(now.name()));
        follower.settle();
        justDescribed = relation.oid();
        recall(relation);
    }

    /** Keeps a description. An earlier connection has acted on those that lie before the bookmark. */
    void recall(Relation relation) {
        relations.put((int) relation.oid(), new Described(relation));
    }

    /** No mark can come between segments, so whatever load the rest of the transaction may call for begins now. */
    void beforeSplit() throws SQLException {
        if (!follower.covers(commit)) {
            lookAfterCommit();
        }
        follower.loads()
                .beginWaiting(
                        name -> database.catalog().table(name).orElseThrow().shape());
    }

    /** Version 14 does not describe a table again when its schema is renamed. Call this before rows are loaded. */
    void followRenamedSchemas() {
        for (Described described : List.copyOf(relations.values())) {
            Relation relation = described.relation;
            database.catalog()
                    .table(relation.oid())
                    .filter(now -> !now.name().schema().equals(relation.name().schema()))
                    .ifPresent(now -> recall(relation.named(now.name())));
        }
    }

    /** Null if the table's changes are not wanted, or a load will stand in for them. */
    @Nullable
    RowDecoder decoder(int oid) throws SQLException {
        Described described = relations.get(oid);
        if (described == null) {
            throw Malformed.message("a row of an undescribed table").exception();
        }
        RowDecoder decoder = current(described);
        // A new enum label comes with no message, and a target must learn of it before a row uses it.
        if (commit >= typesCover
                && decoder != null
                && !decoder.table().userTypes().isEmpty()) {
            typesCover = Math.max(database.flushedLog(), commit + 1);
            if (database.catalog().typesAltered()) {
                follower.look();
                return current(described);
            }
        }
        return decoder;
    }

    /** Reads a message from just after its table's oid. A label that has been renamed since calls for a load. */
    Change decode(RowDecoder decoder, byte tag, ByteBuffer message) throws SQLException {
        Change change = decoder.decode(tag, message);
        TableName table = change.table().name();
        if (decoder.hasStaleLabel(change) && commit >= reloadCovers.getOrDefault(table, 0L)) {
            reloadCovers.put(table, Math.max(database.flushedLog(), commit + 1));
            follower.suspect(table);
            follower.settle();
            follower.loads().reached(change.table());
        }
        return change;
    }

    // A look at the whole catalog costs more, but serves for all the log that is waiting.
    private boolean isUnaltered(Relation relation) throws SQLException {
        if (++singleLooks > MOST_SINGLE_LOOKS) {
            return false;
        }
        database.awaitVisible(transaction);
        return database.catalog().isUnaltered(relation.oid());
    }

    private void lookAfterCommit() throws SQLException {
        singleLooks = 0;
        database.awaitVisible(transaction);
        follower.look();
    }

    /** A partition is described right after its root. One that the root has lost took its rows away unlogged. */
    private Optional<CatalogTable> formerRoot(Relation relation) {
        return database.catalog()
                .table(justDescribed)
                .filter(table -> table.root().partitioned()
                        && table.partitions().stream().noneMatch(member -> member.oid() == relation.oid()));
    }

    private boolean differs(Relation relation) {
        return database.catalog()
                .table(relation.oid())
                .filter(table -> !relation.agreesWith(table))
                .isPresent();
    }

    private @Nullable RowDecoder current(Described described) throws SQLException {
        if (described.revision != follower.revision()) {
            described.revision = follower.revision();
            Optional<KnownTable> known = follower.followed(described.relation.name());
            described.decoder = known.isEmpty() ? null : decoder(described.relation, known.get());
            if (described.decoder != null) {
                follower.loads().reached(described.decoder.table());
            }
        }
        return described.decoder;
    }

    private RowDecoder decoder(Relation relation, KnownTable known) throws SQLException {
        CatalogTable now = database.catalog().table(relation.oid()).orElse(null);
        boolean current = now != null && relation.agreesWith(now);
        List<String> key = key(relation, now, known);
        List<Attribute> attributes = current ? requireNonNull(now).attributes() : pastAttributes(relation, now, key);
        Table shape = current ? requireNonNull(now).shape() : Attribute.shape(relation.name(), attributes, key);
        // Under the root's name, a partition that logs only its key would seem to have NULL everywhere else.
        boolean wholeOldImage = relation.fullIdentity()
                && (now == null
                        || key.isEmpty()
                        || now.partitions().stream()
                                .allMatch(member -> member.partitioned() || member.identity() == Member.FULL));
        return new RowDecoder(shape, attributes, wholeOldImage ? relation.names() : key);
    }

    /** The log names the key's columns but not their order, and names none under REPLICA IDENTITY FULL. */
    private static List<String> key(Relation relation, @Nullable CatalogTable now, KnownTable known) {
        List<String> names = relation.names();
        List<String> latest = now != null
                ? now.shape().key()
                : known.keyPlaces().stream()
                        .map(place -> place < names.size() ? names.get(place) : "")
                        .toList();
        if (relation.fullIdentity()) {
            return names.containsAll(latest) ? latest : List.of();
        }
        List<String> logged = relation.fields().stream()
                .filter(Relation.Field::identifying)
                .map(Relation.Field::name)
                .toList();
        return Set.copyOf(logged).equals(Set.copyOf(latest)) ? latest : logged;
    }

    private List<Attribute> pastAttributes(Relation relation, @Nullable CatalogTable now, List<String> key)
            throws SQLException {
        Deque<Attribute> unlogged = new ArrayDeque<>();
        if (now != null) {
            now.attributes().stream().filter(column -> !column.logged()).forEach(unlogged::add);
        }
        List<Attribute> attributes = new ArrayList<>();
        for (Relation.Field field : relation.fields()) {
            Attribute namesake =
                    now == null ? null : now.attribute(field.name()).orElse(null);
            unlogged.remove(namesake);
            Attribute attribute = database.catalog()
                    .pastAttribute(field.name(), field.type(), field.modifier(), namesake, key.contains(field.name()));
            while (!unlogged.isEmpty() && unlogged.getFirst().number() < attribute.number()) {
                attributes.add(unlogged.remove());
            }
            attributes.add(attribute);
        }
        // Generated columns that follow a column which the table has gained since are later still.
        int next = attributes.stream().mapToInt(Attribute::number).max().orElse(0);
        if (now != null) {
            now.attributes().stream()
                    .filter(column -> column.number() > next)
                    .takeWhile(column -> !column.logged())
                    .forEach(attributes::add);
        }
        return attributes;
    }
}
