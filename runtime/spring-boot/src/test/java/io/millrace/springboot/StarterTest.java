package io.millrace.springboot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import io.millrace.problem.ProblemException;
import io.millrace.springboot.beans.ApplicationBeans;
import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.actuate.health.Status;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;

class StarterTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final String ORDERS = """
            connections:
              shop: {bean: dataSource}
            pipelines:
              orders:
                source: {type: log, connection: shop, tables: [public.orders]}
                targets:
                  copy: {type: database, connection: shop, schema: copy}
                  app: {type: route, load: initial, body: {id: row.id}, headers: {id: "{row.id}"}}
            """;

    @TempDir
    Path directory;

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Bare {}

    /** Records each order, and while it is {@code failing} fails after recording the one with id 4. */
    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Shop {
        final AtomicBoolean failing = new AtomicBoolean(true);

        @Bean
        JdbcBookmarks bookmarks(DataSource dataSource, PlatformTransactionManager transactions) {
            return new JdbcBookmarks(dataSource, transactions);
        }

        @Bean
        RoutesBuilder orders(JdbcTemplate database) {
            return new RouteBuilder() {
                @Override
                public void configure() {
                    from("millrace:orders?bookmarks=#bookmarks").process(exchange -> {
                        int id = exchange.getMessage().getHeader("id", Integer.class);
                        database.update("INSERT INTO seen (id) VALUES (?)", id);
                        if (id == 4 && failing.get()) {
                            throw new IOException("the partner is down");
                        }
                    });
                }
            };
        }
    }

    @Test
    void routeTakesEachChangeOnceThroughAFailureAndARestart() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        TestDatabase shop = shop();
        String[] properties = {
            "spring.datasource.url=" + shop.url(),
            "spring.datasource.username=" + shop.user(),
            "spring.datasource.password=" + shop.password(),
            "spring.datasource.hikari.maximum-pool-size=1"
        };
        try (ConfigurableApplicationContext application = start(Shop.class, ORDERS, properties)) {
            HealthIndicator health = application.getBean("millraceHealthIndicator", HealthIndicator.class);
            awaitRows(shop, "SELECT id FROM seen ORDER BY number", "1", "2");

            shop.execute("INSERT INTO orders VALUES (3), (4), (5)");
            await().atMost(PATIENCE).until(() -> health.health().toString().contains("route-failed"));
            assertThat(health.health().getStatus()).isEqualTo(Status.DOWN);
            assertThat(shop.rows("SELECT id FROM seen")).hasSize(2);

            application.getBean(Shop.class).failing.set(false);
            awaitRows(shop, "SELECT id FROM seen ORDER BY number", "1", "2", "3", "4", "5");
            awaitRows(shop, "SELECT count(*) FROM copy.orders", "5");
            await().atMost(PATIENCE).until(() -> health.health().getStatus().equals(Status.UP));

            assertThat(application
                            .getBean(JdbcTemplate.class)
                            .queryForObject(
                                    "SELECT current_setting('session_replication_role') || ' ' || current_setting('search_path')",
                                    String.class))
                    .as("the pool's one connection")
                    .isEqualTo("origin \"$user\", public");
            assertThat(application.getBeanNamesForType(ConnectionFactory.class)).isEmpty();
            assertThat(LoggerFactory.getLogger("org.apache.activemq.audit.message")
                            .isInfoEnabled())
                    .isFalse();
        }
        // Idle pools of Artemis would end by themselves only after a minute.
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                        .filteredOn(thread -> !before.contains(thread)
                                && !thread.getName().startsWith("awaitility")
                                && (!thread.isDaemon() || thread.getName().contains("orders")))
                        .isEmpty());

        shop.execute("INSERT INTO orders VALUES (6)");
        try (ConfigurableApplicationContext again = start(Shop.class, ORDERS, properties)) {
            awaitRows(shop, "SELECT id FROM seen ORDER BY number", "1", "2", "3", "4", "5", "6");
        }
    }

    @Test
    void wrongConfigFailsTheStartInTheCommandsWords() {
        assertThatThrownBy(() -> start(
                        Bare.class,
                        ORDERS.replace("dataSource", "datasource").replace("tables", "tabels"),
                        "spring.datasource.url=jdbc:sqlite:" + directory.resolve("shop.db")))
                .rootCause()
                .isInstanceOf(ProblemException.class)
                .hasMessageContainingAll(
                        "millrace.yaml:2: connections.shop.bean",
                        "Did you mean 'dataSource'?",
                        "millrace.yaml:5: pipelines.orders.source: 'tabels' is not a key here");
    }

    @Test
    void applicationThatAsksForAnArtemisClientGetsNoBrokerWithIt() throws IOException {
        try (ConfigurableApplicationContext application = start(
                Bare.class,
                "",
                "millrace.enabled=false",
                "spring.datasource.url=jdbc:sqlite:" + directory.resolve("shop.db"),
                "spring.artemis.broker-url=tcp://127.0.0.1:1")) {
            assertThat(application.getBeanNamesForType(EmbeddedActiveMQ.class)).isEmpty();
            assertThat(new ApplicationBeans(application).settings("jmsConnectionFactory"))
                    .containsEntry("url", "tcp://127.0.0.1:1");
        }
    }

    private ConfigurableApplicationContext start(Class<?> application, String config, String... properties)
            throws IOException {
        Path file = Files.writeString(directory.resolve("millrace.yaml"), config);
        return new SpringApplicationBuilder(application)
                .properties("millrace.config=" + file, "spring.main.banner-mode=off")
                // INFO as by default, but not onto the build's console.
                .properties("logging.threshold.console=" + System.getProperty("test.log", "OFF"))
                .properties(properties)
                .run();
    }

    private static TestDatabase shop() throws SQLException {
        TestDatabase shop = SharedPostgres.freshDatabase();
        shop.execute(
                "CREATE TABLE orders (id int PRIMARY KEY)",
                "INSERT INTO orders VALUES (1), (2)",
                "CREATE TABLE seen (number serial, id int)",
                JdbcBookmarksTest.TABLE);
        return shop;
    }

    private static void awaitRows(TestDatabase database, String query, String... rows) {
        await().atMost(PATIENCE)
                .ignoreExceptionsInstanceOf(SQLException.class)
                .untilAsserted(() -> assertThat(database.rows(query)).containsExactly(rows));
    }
}
