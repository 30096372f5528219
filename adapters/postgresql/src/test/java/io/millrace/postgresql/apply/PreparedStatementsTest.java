package io.millrace.postgresql.apply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.millrace.jdbc.dialect.Session;
import io.millrace.model.TableName;
import io.millrace.postgresql.Sql;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PreparedStatementsTest extends OnTarget {
    @Test
    void plansItsCatalogQueriesOnceForAnyNumberOfNewTables() throws SQLException {
        try (Session session = target.dialect.connect(target.database.connection(), false)) {
            List<String> path = first(session, "SHOW search_path");
            for (String name : List.of("a", "b", "c")) {
                session.execute("CREATE TABLE " + name + " (id int PRIMARY KEY)");
                assertThat(session.catalog().describe(new TableName("public", name)))
                        .isPresent();
            }

            assertThat(first(
                            session,
                            "SELECT generic_plans FROM pg_prepared_statements WHERE statement LIKE 'WITH family%'"))
                    .containsOnly("3");
            assertThat(first(session, "SHOW search_path")).isEqualTo(path);
        }
    }

    @Test
    void retriesAQueryWhoseColumnHasChangedItsType() throws SQLException {
        String query = "SELECT id FROM a WHERE id > ?";
        try (Session session = target.dialect.connect(target.database.connection(), false)) {
            session.execute("CREATE TABLE a (id int)");
            Sql.query(session.connection(), query, row -> true, 0);
            session.execute("ALTER TABLE a ALTER id TYPE bigint");

            SQLException failure =
                    assertThrows(SQLException.class, () -> Sql.query(session.connection(), query, row -> true, 0));

            assertThat(session.failure("read", failure).lasting()).isFalse();
        }
    }

    private static List<String> first(Session session, String query) throws SQLException {
        return Sql.query(session.connection(), query, row -> row.getString(1));
    }
}
