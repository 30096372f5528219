package io.millrace.postgresql.capture;

import static java.util.stream.Collectors.joining;

import io.millrace.model.TableName;
import io.millrace.postgresql.Sql;
import io.millrace.postgresql.catalog.CatalogTable;
import io.millrace.postgresql.catalog.Fitness;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** Finds, without changing anything, what would keep a capture from working or would harm the source. */
final class Preflight {
    private static final String RESTART = " and restart the server.";

    private final SourceDatabase database;
    private final List<Problem> problems = new ArrayList<>();

    Preflight(SourceDatabase database) {
        this.database = database;
    }

    List<Problem> problems() throws SQLException {
        if (holds("pg_is_in_recovery()")) {
            return List.of(Problem.lasting(
                    "standby",
                    database.capture().connection() + " is a standby",
                    "Point the connection at the primary."));
        }
        checkSettings();
        checkLogin();
        checkTables();
        return problems;
    }

    /** Starting anew replaces the slot, which must not be taken from under another reader. */
    List<Problem> obstaclesToStartingAnew() throws SQLException {
        if (database.slot().inUse()) {
            return List.of(
                    Problem.lasting(
                            "slot-in-use",
                            "another process is reading the replication slot "
                                    + database.slot().name(),
                            "If it is another installation, give this pipeline another name. Otherwise stop it and try again."));
        }
        return problems();
    }

    List<Problem> advice() throws SQLException {
        if (!holds("current_setting('max_slot_wal_keep_size') = '-1'")) {
            return List.of();
        }
        return List.of(Problem.passing(
                "unbounded-slot",
                "while Millrace is stopped, its replication slot makes the source keep its log without limit",
                "Set a limit that the disk can hold: ALTER SYSTEM SET max_slot_wal_keep_size = '50GB';"
                        + " SELECT pg_reload_conf();"));
    }

    private void checkSettings() throws SQLException {
        String level = database.text("SHOW wal_level");
        if (!level.equals("logical")) {
            problems.add(Problem.lasting(
                    "wal-level",
                    "the source's wal_level is " + level + ", so its log does not tell of rows",
                    "Run ALTER SYSTEM SET wal_level = logical;" + RESTART));
        }
        Optional<Slot.State> slot = database.slot().state();
        if (slot.isPresent() && !slot.get().ours()) {
            problems.add(Problem.lasting(
                    "slot-taken",
                    "the server has a replication slot " + database.slot().name() + " that serves something else",
                    "Give this pipeline another name."));
        }
        // One for the log, and one for a moment in each round of a load.
        checkFree(
                "max_replication_slots",
                "pg_replication_slots WHERE slot_name NOT LIKE 'millrace\\_load\\_%'",
                slot.isPresent() ? 1 : 2);
        checkFree(
                "max_wal_senders",
                "pg_stat_replication WHERE application_name NOT LIKE 'millrace % load'",
                slot.filter(Slot.State::active).isPresent() ? 1 : 2);
    }

    private void checkFree(String setting, String users, int needed) throws SQLException {
        int limit = Integer.parseInt(database.text("SHOW " + setting));
        int used = Integer.parseInt(database.text("SELECT count(*) FROM " + users));
        if (limit - used < needed) {
            problems.add(Problem.lasting(
                    setting.replace('_', '-'),
                    "the source's " + setting + " is " + limit + " with " + used + " in use, and Millrace needs "
                            + needed + " more",
                    "Run ALTER SYSTEM SET " + setting + " = " + (used + needed + 8) + ";" + RESTART));
        }
    }

    // Hosted servers grant the right in ways of their own, so the only sure check is to try.
    private void checkLogin() throws SQLException {
        try {
            database.postgres()
                    .connectForReplication(database.capture().pipeline() + " check", new Properties())
                    .close();
        } catch (ProblemException e) {
            if (e.problem().code().equals("missing-right")) {
                problems.add(Problem.lasting(
                        "missing-right",
                        "user " + database.user() + " may not read the log",
                        "ALTER ROLE " + Sql.identifier(database.user()) + " REPLICATION;"));
            } else if (problems.isEmpty()) {
                problems.addAll(e.problems());
            }
        }
    }

    private void checkTables() throws SQLException {
        List<CatalogTable> tables = database.selectedTables();
        problems.addAll(
                database.capture().selection().unmatched(database.catalog().names()));
        Optional<Publication.State> publication = database.publication().state();
        boolean owned = publication.map(Publication.State::owned).orElse(true);
        if (publication.filter(Publication.State::usable).isEmpty()) {
            checkMayCreatePublication(owned);
        }
        Map<String, Map<TableName, Problem>> rightsByCode = new LinkedHashMap<>();
        for (CatalogTable table : tables) {
            Fitness.unpublishable(table, database.version()).ifPresent(problems::add);
            Stream.of(
                            Fitness.unreadable(table, database.user()),
                            database.publication().cannotAdd(table, owned, database.user()))
                    .flatMap(Optional::stream)
                    .forEach(problem -> rightsByCode
                            .computeIfAbsent(problem.code(), code -> new LinkedHashMap<>())
                            .put(table.name(), problem));
        }
        rightsByCode.values().forEach(alike -> problems.add(asOne(alike)));
    }

    // A new user lacks the same right on every table, and a problem for each would bury the others.
    private static Problem asOne(Map<TableName, Problem> alike) {
        Problem first = alike.values().iterator().next();
        if (alike.size() == 1) {
            return first;
        }
        String others = alike.keySet().stream().skip(1).map(TableName::toString).collect(joining(", "));
        return Problem.lasting(
                first.code(),
                first.cause() + "\nThe same goes for " + others + ".",
                alike.values().stream().map(Problem::fix).distinct().collect(joining("\n")));
    }

    private void checkMayCreatePublication(boolean mayReplace) throws SQLException {
        String orPlan = "have an administrator run the publication's statements from 'millrace plan'.";
        if (!mayReplace) {
            problems.add(Problem.lasting(
                    "not-owner",
                    "the publication " + database.slot().name() + " is another user's and has the wrong options",
                    "Drop it, or " + orPlan));
        } else if (!holds("has_database_privilege(current_database(), 'CREATE')")) {
            problems.add(Problem.lasting(
                    "missing-right",
                    "user " + database.user() + " may not create a publication",
                    "GRANT CREATE ON DATABASE " + Sql.identifier(database.text("SELECT current_database()")) + " TO "
                            + Sql.identifier(database.user()) + "; or " + orPlan));
        }
    }

    private boolean holds(String condition) throws SQLException {
        return database.text("SELECT (" + condition + ")::text").equals("true");
    }
}
