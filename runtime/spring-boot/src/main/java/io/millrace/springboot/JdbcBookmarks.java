package io.millrace.springboot;

import io.millrace.camel.route.BookmarkStore;
import io.millrace.problem.Problem;
import java.sql.Connection;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Keeps routes' bookmarks in the application's table {@code millrace_route_bookmark}. What a route does through the
 * same transaction manager commits with its bookmark.
 */
public final class JdbcBookmarks implements BookmarkStore {
    private final JdbcTemplate database;
    private final TransactionTemplate transactions;

    public JdbcBookmarks(DataSource dataSource, PlatformTransactionManager transactionManager) {
        this.database = new JdbcTemplate(dataSource);
        this.transactions = new TransactionTemplate(transactionManager);
    }

    @Override
    public Optional<Stored> read(String leg) {
        return Optional.ofNullable(transactions.execute(transaction -> find(leg).orElse(null)));
    }

    @Override
    public void commit(String leg, Stored next, Runnable route) {
        transactions.executeWithoutResult(transaction -> {
            requireTransaction();
            // The row comes first: its lock makes a second process wait, and then fail, before its route has run.
            if (write(leg, next) != 1) {
                throw Problem.passing(
                                "bookmark-moved",
                                "another process has moved this route's bookmark",
                                "If this goes on, stop the other application that runs this pipeline.")
                        .exception();
            }
            route.run();
            // A route may have swallowed the error that ended the transaction, whose commit would then seem to succeed.
            if (!find(leg).equals(Optional.of(next))) {
                throw Problem.passing(
                                "rolled-back",
                                "the database rolled the route's transaction back",
                                "Let the route fail when one of its statements does.")
                        .exception();
            }
        });
    }

    private Optional<Stored> find(String leg) {
        return database
                .query(
                        "SELECT version, bookmark FROM millrace_route_bookmark WHERE leg = ?",
                        (row, number) -> new Stored(row.getLong(1), row.getString(2)),
                        leg)
                .stream()
                .findFirst();
    }

    private int write(String leg, Stored next) {
        return next.version() == 1
                ? database.update(
                        "INSERT INTO millrace_route_bookmark (leg, version, bookmark) VALUES (?, 1, ?)",
                        leg,
                        next.text())
                : database.update(
                        "UPDATE millrace_route_bookmark SET version = ?, bookmark = ? WHERE leg = ? AND version = ?",
                        next.version(),
                        next.text(),
                        leg,
                        next.version() - 1);
    }

    private void requireTransaction() {
        if (Boolean.TRUE.equals(database.execute((ConnectionCallback<Boolean>) Connection::getAutoCommit))) {
            throw Problem.lasting(
                            "no-transaction",
                            "the transaction manager of JdbcBookmarks does not manage its DataSource",
                            "Give it the DataSource that the route writes to, and that one's transaction manager.")
                    .exception();
        }
    }
}
