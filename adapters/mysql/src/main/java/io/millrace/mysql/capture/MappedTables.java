package io.millrace.mysql.capture;

import io.millrace.jdbc.log.Thresholds;
import io.millrace.jdbc.twoway.Echoes;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.mysql.binlog.Event;
import io.millrace.mysql.binlog.RowsEvent;
import io.millrace.mysql.binlog.TableMap;
import io.millrace.mysql.catalog.Cascade;
import io.millrace.mysql.catalog.Inventory;
import io.millrace.mysql.catalog.ListedTable;
import io.millrace.mysql.values.Definition;
import io.millrace.mysql.values.Family;
import io.millrace.mysql.values.LoggedValues;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What each table id in the log stands for. The same table map comes before every statement, and is read once. */
final class MappedTables {
    private static final int MOST_IDS = 10_000;
    // MariaDB logs the hidden columns behind unique keys on long values, last of all.
    private static final Pattern HIDDEN = Pattern.compile("DB_ROW_HASH_\\d+");

    // MariaDB logs each step of a sequence as a row of a table that has these columns.
    private static final List<String> SEQUENCE = List.of(
            "next_not_cached_value",
            "minimum_value",
            "maximum_value",
            "start_value",
            "increment",
            "cache_size",
            "cycle_option",
            "cycle_count");

    private final TableFollower follower;
    private final Thresholds thresholds;
    private final Echoes echoes;
    private final Map<Long, Mapped> byId = new HashMap<>();

    /**
     * @param shape null unless its changes are to be given out
     * @param rows null if nothing needs its rows
     * @param cascades the foreign keys that refer to it
     */
    record Mapped(
            Event event,
            TableName name,
            @Nullable Table shape,
            @Nullable Rows rows,
            List<Cascade> cascades,
            int revision,
            List<Thresholds.Stored> thresholds) {}

    record Rows(List<Definition> columns, LoggedValues values) {}

    MappedTables(TableFollower follower, Thresholds thresholds, Echoes echoes) {
        this.echoes = echoes;
        this.follower = follower;
        this.thresholds = thresholds;
    }

    /** Between transactions. */
    void trim() {
        if (byId.size() > MOST_IDS) {
            byId.clear();
        }
    }

    @SuppressWarnings("ReferenceEquality") // The list is replaced whenever it changes.
    void describe(Event event, boolean mariaDb) {
        Long id = RowsEvent.tableId(event);
        Mapped earlier = byId.get(id);
        if (earlier == null
                || earlier.revision != follower.revision()
                || earlier.thresholds != thresholds.stored()
                || !earlier.event.sameBody(event)) {
            byId.put(id, read(event, mariaDb));
        }
    }

    Mapped of(Event rows) {
        Mapped mapped = byId.get(RowsEvent.tableId(rows));
        if (mapped == null) {
            throw new IllegalArgumentException("its rows have no table map");
        }
        return mapped;
    }

    private Mapped read(Event event, boolean mariaDb) {
        TableName name = TableMap.nameIn(event);
        Inventory inventory = follower.catalog().inventory();
        boolean wanted = follower.selects(name) && thresholds.admit(name);
        List<Cascade> cascades = inventory.cascades().stream()
                .filter(cascade -> follower.stored(cascade.parent()).equals(name))
                .filter(cascade -> cascade.reaches().stream().anyMatch(thresholds::admit))
                .toList();
        TableMap map =
                wanted || !cascades.isEmpty() || echoes.readsMessagesIn(name) ? TableMap.of(event, mariaDb) : null;
        if (map == null || (mariaDb && isSequence(map))) {
            return new Mapped(event, name, null, null, cascades, follower.revision(), thresholds.stored());
        }
        Optional<ListedTable> listed = mariaDb && wanted ? listed(map) : Optional.empty();
        List<Definition> all = map.columns().stream()
                .map(column -> listed.flatMap(table -> table.column(column.name()))
                        .map(column::refinedBy)
                        .orElse(column))
                .toList();
        List<Definition> shown = all.stream()
                .takeWhile(column -> !mariaDb || !HIDDEN.matcher(column.name()).matches())
                .toList();
        Table shape = wanted ? follower.reach(name, shown, map.key()) : null;
        return new Mapped(
                event,
                name,
                shape,
                new Rows(shown, new LoggedValues(name, all, shown.size())),
                cascades,
                follower.revision(),
                thresholds.stored());
    }

    private static boolean isSequence(TableMap map) {
        return map.columns().stream().map(Definition::name).toList().equals(SEQUENCE);
    }

    // A history has a start and an end, as times or as transaction ids.
    private static boolean mayBeDisguised(TableMap map) {
        return map.columns().stream().anyMatch(column -> column.family() == Family.CHAR && column.binary())
                || map.columns().stream()
                                .filter(column -> column.family() == Family.TIMESTAMP
                                        ? column.size() == 6
                                        : column.family() == Family.INTEGER
                                                && column.size() == Long.BYTES
                                                && column.unsigned())
                                .count()
                        > 1;
    }

    // Only the catalog tells MariaDB's UUID from BINARY, and a table's history from its rows.
    private Optional<ListedTable> listed(TableMap map) {
        if (follower.catalog().predates(map.name()) && mayBeDisguised(map)) {
            follower.lookAhead();
        }
        Inventory inventory = follower.catalog().inventory();
        if (inventory.versioned().contains(map.name())) {
            throw Inventory.versioned(map.name()).exception();
        }
        return Optional.ofNullable(inventory.tables().get(map.name()));
    }
}
