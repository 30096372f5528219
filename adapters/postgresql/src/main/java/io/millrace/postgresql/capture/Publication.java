package io.millrace.postgresql.capture;

import io.millrace.postgresql.Sql;
import io.millrace.postgresql.catalog.Catalog;
import io.millrace.postgresql.catalog.CatalogTable;
import io.millrace.problem.Problem;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The pipeline's publication. It lists named tables, so that no other table's updates can break. */
final class Publication {
    private static final String STATE = """
            SELECT pg_has_role(pubowner, 'USAGE'),
                pubinsert AND pubupdate AND pubdelete AND pubtruncate AND pubviaroot
                    AND coalesce(to_jsonb(p) ->> 'pubgencols', 's') = 's',
                puballtables, pubowner, xmin
            FROM pg_publication p WHERE pubname = ?
            """;

    // By major version, the first release that tells open transactions of a newly published table.
    private static final Map<Integer, Integer> MENDED_IN = Map.of(14, 18, 15, 13, 16, 9, 17, 5);

    private final Connection session;
    private final String name;
    private final String options;
    private final boolean missesOpenWriters;

    /**
     * Tells whether the options have been set since. Adding and dropping tables, and vacuuming, leave it as it is.
     *
     * @param writer the transaction that last wrote the publication's own row
     */
    record Version(long owner, long writer) {}

    /** @param complete whether it has the options that Millrace needs */
    record State(boolean owned, boolean complete, boolean allTables, Version version) {
        boolean usable() {
            return complete && !allTables;
        }
    }

    Publication(Connection session, String name, int version, int minorVersion) {
        this.missesOpenWriters = missesOpenWriters(version, minorVersion);
        this.session = session;
        this.name = name;
        this.options = "publish = 'insert, update, delete, truncate', publish_via_partition_root = true"
                + (Catalog.logsGeneratedColumns(version) ? ", publish_generated_columns = stored" : "");
    }

    /** Whether the server may skip a table's changes for good, if it is published while a transaction writes to it. */
    static boolean missesOpenWriters(int version, int minorVersion) {
        return minorVersion < MENDED_IN.getOrDefault(version, 0);
    }

    Optional<State> state() throws SQLException {
        return Sql.query(
                        session,
                        STATE,
                        row -> new State(
                                row.getBoolean(1),
                                row.getBoolean(2),
                                row.getBoolean(3),
                                new Version(row.getLong(4), row.getLong(5))),
                        name)
                .stream()
                .findFirst();
    }

    /** @param seen at the last look; null before the first */
    State requireUsable(@Nullable Version seen) throws SQLException {
        State state = state().orElseThrow(() -> Slot.positionGone("the publication " + name + " is gone"));
        if (!state.usable()) {
            throw Slot.positionGone("the publication " + name + " has been altered so that it leaves changes out");
        }
        // The only other statement that writes the row and keeps its name gives it another owner.
        if (seen != null && seen.owner == state.version.owner && seen.writer != state.version.writer) {
            throw Problem.lasting(
                            "position-gone",
                            "someone has set the options of the publication " + name
                                    + ", and it may have left changes out meanwhile",
                            "Reload the targets with 'millrace refresh', and leave the publication to Millrace.")
                    .exception();
        }
        return state;
    }

    /** The statements that make it list these tables. One that an administrator has prepared is kept. */
    List<String> plan(List<CatalogTable> tables) throws SQLException {
        Optional<State> state = state();
        if (state.filter(State::usable).isPresent()) {
            return tables.stream()
                    .filter(table -> !table.listing().published())
                    .map(this::addStatement)
                    .toList();
        }
        String list = tables.stream().map(CatalogTable::sql).collect(Collectors.joining(", "));
        String create =
                "CREATE PUBLICATION " + name + (list.isEmpty() ? "" : " FOR TABLE " + list) + " WITH (" + options + ")";
        return state.isPresent() ? List.of("DROP PUBLICATION " + name, create) : List.of(create);
    }

    /** What adds a table while the slot exists, to be run in one transaction. */
    String addWhileReading(CatalogTable table) {
        return (missesOpenWriters ? "LOCK TABLE " + table.sql() + " IN SHARE MODE; " : "") + addStatement(table);
    }

    private String addStatement(CatalogTable table) {
        return (table.listing().filtered() ? dropStatement(table) + "; " : "") + "ALTER PUBLICATION " + name
                + " ADD TABLE " + table.sql();
    }

    String dropStatement(CatalogTable table) {
        return "ALTER PUBLICATION " + name + " DROP TABLE " + table.sql();
    }

    /** Returns whether there was one. */
    boolean drop() throws SQLException {
        boolean exists = state().isPresent();
        if (exists) {
            Sql.execute(session, "DROP PUBLICATION " + name);
        }
        return exists;
    }

    /** Why the user cannot add a table that is missing. */
    Optional<Problem> cannotAdd(CatalogTable table, boolean ownsPublication, String user) {
        if (table.listing().published() || (table.listing().owned() && ownsPublication)) {
            return Optional.empty();
        }
        return Optional.of(Problem.lasting(
                "not-owner",
                "user " + user + " cannot publish table " + table.name() + ": it must own both the table and the"
                        + " publication",
                "Make " + user + " a member of the owner's role, or have the owner run the publication's statement"
                        + " from 'millrace plan'."));
    }
}
