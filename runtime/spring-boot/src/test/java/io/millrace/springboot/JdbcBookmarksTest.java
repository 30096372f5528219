package io.millrace.springboot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.millrace.camel.route.BookmarkStore;
import io.millrace.camel.route.MillraceComponent;
import io.millrace.camel.route.RouteTarget;
import io.millrace.camel.route.RouteTargetSettings;
import io.millrace.camel.route.RouteTargetType;
import io.millrace.config.LoadMode;
import io.millrace.config.TargetRole;
import io.millrace.contracts.MemoryCheckpoints;
import io.millrace.contracts.Note;
import io.millrace.contracts.Settings;
import io.millrace.contracts.SinkContract;
import io.millrace.contracts.TestSurroundings;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Sink;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import io.millrace.xml.ChangesReader;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;

/** A route that writes to PostgreSQL and keeps its bookmark there is a sink like any other. */
class JdbcBookmarksTest extends SinkContract {
    static final String TABLE =
            "CREATE TABLE millrace_route_bookmark (leg varchar(200) PRIMARY KEY, version bigint NOT NULL, bookmark text NOT NULL)";
    private static final HikariDataSource POOL = new HikariDataSource();
    private static TestDatabase server;

    private final JdbcTemplate database = new JdbcTemplate(POOL);
    private final CamelContext application = new DefaultCamelContext();
    private final RouteTarget target = new RouteTargetType()
            .define(
                    Settings.read("{}", RouteTargetSettings.class),
                    new TargetRole("orders", "app", LoadMode.NONE, true),
                    new TestSurroundings(null, null, new MemoryCheckpoints()));

    @BeforeAll
    static void connect() throws Exception {
        server = SharedPostgres.freshDatabase();
        server.execute(TABLE, "CREATE TABLE messages (number serial, body text CHECK (body NOT LIKE '%unfit%'))");
        POOL.setJdbcUrl(server.url());
        POOL.setUsername(server.user());
        POOL.setPassword(server.password());
        POOL.setMaximumPoolSize(2);
    }

    @AfterAll
    static void disconnect() {
        POOL.close();
    }

    @BeforeEach
    void startApplication() throws Exception {
        database.execute("DELETE FROM messages; DELETE FROM millrace_route_bookmark");
        application.getRegistry().bind("store", new JdbcBookmarks(POOL, new JdbcTransactionManager(POOL)));
        application.addComponent(MillraceComponent.SCHEME, new MillraceComponent(List.of(target)));
        RouteBuilder.addRoutes(application, routes -> {
            routes.onException(DataAccessException.class).handled(true);
            routes.from("millrace:orders?bookmarks=#store")
                    .threads(2)
                    .process(exchange -> database.update(
                            "INSERT INTO messages (body) VALUES (?)",
                            exchange.getMessage().getBody(String.class)));
        });
        application.start();
    }

    @AfterEach
    void stopApplication() {
        application.stop();
    }

    @Override
    protected Sink newSink() {
        return target.sink();
    }

    @Override
    protected List<Note> delivered() {
        return database.queryForList("SELECT body FROM messages ORDER BY number", String.class).stream()
                .flatMap(xml ->
                        Note.in(new ChangesReader().read(xml.getBytes(UTF_8)).entries()).stream())
                .toList();
    }

    @Override
    protected boolean keepsTransactionsWhole() {
        return false;
    }

    @Test
    void routeThatSwallowsTheErrorWhichEndedItsTransactionLosesNothing() {
        try (Sink sink = begin()) {
            List<Note> notes = List.of(new Note(1, "fit"), new Note(2, "unfit"));
            assertThatThrownBy(() -> sink.commit(List.of(Note.inserting(notes)), Bookmark.at("1"), null))
                    .hasMessageContaining("messages_body_check");
        }
        assertThat(delivered()).isEmpty();
        assertThat(storedBookmark()).contains(Bookmark.at("0"));
    }

    @Test
    void managerOfAnotherDataSourceIsRefusedBeforeTheBookmarkMoves() {
        BookmarkStore store = new JdbcBookmarks(
                POOL,
                new JdbcTransactionManager(
                        new DriverManagerDataSource(server.url(), server.user(), server.password())));

        assertThatThrownBy(() -> store.commit("orders/app", new BookmarkStore.Stored(1, "{}"), () -> {}))
                .hasMessageContaining("no-transaction");
        assertThat(storedBookmark()).isEmpty();
    }
}
