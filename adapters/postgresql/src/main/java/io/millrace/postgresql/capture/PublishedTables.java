package io.millrace.postgresql.capture;

import io.millrace.jdbc.log.TableSelection;
import io.millrace.model.TableName;
import io.millrace.postgresql.Sql;
import io.millrace.postgresql.catalog.CatalogTable;
import io.millrace.postgresql.catalog.Fitness;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps the publication equal to the tables that the config selects and that can be captured. */
final class PublishedTables {
    // Lock not available; table dropped meanwhile; table added or removed meanwhile.
    private static final Set<String> TRY_LATER = Set.of("55P03", "42P01", "42710", "42704");

    private final SourceDatabase database;
    private final Predicate<TableName> alreadyCaptured;
    private List<CatalogTable> captured = List.of();
    private List<Problem> problems = List.of();
    private boolean waiting;
    private int generation;
    private Publication.@Nullable Version version;

    PublishedTables(
            SourceDatabase database, Publication.@Nullable Version version, Predicate<TableName> alreadyCaptured) {
        this.version = version;
        this.database = database;
        this.alreadyCaptured = alreadyCaptured;
    }

    /** Reads the catalog, and publishes or unpublishes tables as it now requires. */
    void refresh() throws SQLException {
        Publication.State state = database.publication().requireUsable(version);
        version = state.version();
        boolean owned = state.owned();
        if (database.catalog().refresh() || waiting || generation == 0) {
            generation++;
            if (align(owned, true)) {
                database.catalog().refresh();
                align(owned, false);
            }
        }
    }

    /** Changes whenever the catalog may have. */
    int generation() {
        return generation;
    }

    Publication.@Nullable Version version() {
        return version;
    }

    List<CatalogTable> captured() {
        return captured;
    }

    /** Whether a table has yet to be published, and soon will be. */
    boolean waiting() {
        return waiting;
    }

    /** Tables that are left out, and patterns that select none. */
    List<Problem> problems() {
        return problems;
    }

    /** Returns whether it tried to alter the publication. */
    private boolean align(boolean owned, boolean mayAlter) throws SQLException {
        TableSelection selection = database.capture().selection();
        Publication publication = database.publication();
        List<Problem> found =
                new ArrayList<>(selection.unmatched(database.catalog().names()));
        List<CatalogTable> published = new ArrayList<>();
        List<String> statements = new ArrayList<>();
        for (CatalogTable table : database.catalog().tables()) {
            boolean selected = selection.matches(table.name());
            Optional<Problem> obstacle = selected ? obstacle(table, owned) : Optional.empty();
            obstacle.ifPresent(problem -> found.add(problem.at("left out")));
            if (!selected || obstacle.isPresent()) {
                if (owned && table.listing().membership() != 0) {
                    statements.add(publication.dropStatement(table));
                }
            } else if (table.listing().published()) {
                published.add(table);
            } else {
                statements.add(publication.addWhileReading(table));
                found.add(Problem.passing(
                        "table-busy",
                        "table " + table.name() + " is locked, so it cannot be published yet",
                        "It is loaded as soon as the lock is gone."));
            }
        }
        captured = published;
        problems = found;
        waiting = !statements.isEmpty();
        if (mayAlter) {
            for (String statement : statements) {
                alter(statement);
            }
        }
        return waiting;
    }

    // The log needs no right to read a table, so one that is captured already goes on until it must be loaded.
    private Optional<Problem> obstacle(CatalogTable table, boolean ownsPublication) {
        return Fitness.unpublishable(table, database.version())
                .or(() -> Fitness.unreadable(table, database.user())
                        .filter(problem -> !alreadyCaptured.test(table.name())))
                .or(() -> database.publication().cannotAdd(table, ownsPublication, database.user()));
    }

    private void alter(String statement) throws SQLException {
        try {
            Sql.execute(database.session(), "BEGIN; SET LOCAL lock_timeout = '100ms'; " + statement + "; COMMIT");
        } catch (SQLException e) {
            if (!TRY_LATER.contains(String.valueOf(e.getSQLState()))) {
                throw e;
            }
            Sql.execute(database.session(), "ROLLBACK");
        }
    }
}
