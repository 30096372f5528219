package io.millrace.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.jdbc.DatabaseConnection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class FailuresTest {
    private static final DatabaseConnection SHOP = new DatabaseConnection("jdbc:mysql://127.0.0.1/shop", "cdc", null);

    @Test
    void triesAGarbledLoginAgainButNotARefusedOne() {
        assertThat(Failures.ofLogin(SHOP, new SQLException("Cannot convert string", "HY000", 3854))
                        .lasting())
                .isFalse();
        assertThat(Failures.ofLogin(SHOP, new SQLException("Access denied", "28000", 1045))
                        .lasting())
                .isTrue();
    }
}
