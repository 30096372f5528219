package io.millrace.jdbc.mode.summary;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.fit.Order;
import io.millrace.jdbc.mode.Output;
import io.millrace.model.Change;
import io.millrace.model.ColumnType;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.stored.RowBytes;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gathers the rows that come into and go out of groups, and writes each group's totals once for all of them. */
final class Groups {
    private static final int ROWS_AT_ONCE = 4000;

    private final Recipe recipe;
    private final Output totals;
    private final States states;
    private final @Nullable Output contributions;
    private final MessageDigest digest;
    private final Map<Row, Group> bySpelling = new HashMap<>();
    private final Map<Row, Group> byKey = new LinkedHashMap<>();
    private final RowBuilder row = new RowBuilder();

    Groups(Recipe recipe, Output totals, Output states, @Nullable Output contributions) {
        this.recipe = recipe;
        this.totals = totals;
        this.states = new States(states);
        this.contributions = contributions;
        try {
            this.digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * Returns the row as the table of contributions holds it.
     *
     * @param sign 1 for a row that comes, -1 for one that goes
     */
    Row count(Row contribution, int sign) {
        Row spelling = contribution.project(recipe.groupFields());
        Group group = bySpelling.get(spelling);
        if (group == null) {
            // The key must outlast a widening of the columns.
            group = byKey.computeIfAbsent(
                    keyOf(plain(spelling, type -> ColumnType.of(type.kind()))),
                    key -> new Group(key, plain(spelling, type -> type), recipe.measures()));
            bySpelling.put(spelling, group);
        }
        group.count(contribution, sign);
        return row.addAll(contribution).add(group.key(), 0).build();
    }

    void write() throws SQLException {
        Map<Row, Group.Stored> stored = states.read(byKey.keySet());
        for (Group group : byKey.values()) {
            group.join(stored.get(group.key()));
        }
        rankAgain(byKey.values().stream().filter(Group::hasLostAnExtreme).toList());
        for (Group group : byKey.values()) {
            write(group, stored.containsKey(group.key()));
        }
        bySpelling.clear();
        byKey.clear();
    }

    /** The working tables are being emptied. */
    void forget() {
        states.forget();
    }

    private void rankAgain(List<Group> groups) throws SQLException {
        if (groups.isEmpty()) {
            return;
        }
        Output rows = requireNonNull(contributions);
        rows.flush();
        int field = recipe.contribution().columns().size();
        Map<Row, Group> small = new HashMap<>();
        long smallRows = 0;
        for (Group group : groups) {
            group.forgetExtremes();
            if (group.rows() > ROWS_AT_ONCE) {
                rows.scan(field, requireNonNull(group.key().text(0)), group::rank);
                continue;
            }
            small.put(group.key(), group);
            smallRows += group.rows();
            if (smallRows > ROWS_AT_ONCE) {
                rankTogether(small, rows, field);
                smallRows = 0;
            }
        }
        rankTogether(small, rows, field);
    }

    private static void rankTogether(Map<Row, Group> groups, Output rows, int field) throws SQLException {
        rows.find(new int[] {field}, List.copyOf(groups.keySet()))
                .forEach((key, found) -> found.forEach(requireNonNull(groups.get(key))::rank));
        groups.clear();
    }

    private void write(Group group, boolean existed) throws SQLException {
        Table shape = totals.layout().source();
        if (group.rows() < 0 && !totals.loading()) {
            throw Problem.lasting(
                            "target-drifted",
                            "table " + totals.layout().target().name() + ": the source has taken more rows from group "
                                    + group.values() + " than the summary had counted",
                            "Reload with 'millrace refresh'.")
                    .exception();
        }
        if (group.rows() > 0) {
            states.write(group.key(), group.stored(), existed);
            Row figures = recipe.figures(group);
            totals.write(existed ? new Change.Update(shape, null, figures) : new Change.Insert(shape, figures));
        } else if (existed) {
            states.delete(group.key());
            row.add(group.key(), 0)
                    .addAll(group.values())
                    .fillAbsent(shape.columns().size());
            totals.write(new Change.Delete(shape, row.build()));
        }
    }

    private Row plain(Row spelling, UnaryOperator<ColumnType> as) {
        for (int part = 0; part < spelling.size(); part++) {
            String text = spelling.isAbsent(part) ? null : spelling.text(part);
            ColumnType type = recipe.contribution()
                    .columns()
                    .get(recipe.groupFields()[part])
                    .type();
            row.add(text == null ? null : Order.plain(as.apply(type), text));
        }
        return row.build();
    }

    // Unlike the values, it is short, is never NULL, and is compared alike under every collation.
    private Row keyOf(Row values) {
        ByteBuffer bytes = ByteBuffer.allocate(RowBytes.bound(values));
        RowBytes.write(values, bytes);
        digest.update(bytes.flip());
        ByteBuffer hash = ByteBuffer.wrap(digest.digest());
        return Row.of(new UUID(hash.getLong(), hash.getLong()).toString());
    }
}
