package io.millrace.console.web;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import io.millrace.config.ListenAddress;
import io.millrace.config.Secret;
import io.millrace.configfile.ConsoleSettings;
import io.millrace.console.Api;
import io.millrace.console.http.Exchange;
import io.millrace.console.http.WebServer;
import io.millrace.console.monitoring.History;
import io.millrace.console.monitoring.Metrics;
import io.millrace.console.monitoring.Readiness;
import io.millrace.engine.Engine;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the web console, the API, metrics and health on the configured address. */
public final class Console implements AutoCloseable {
    private static final ListenAddress DEFAULT_ADDRESS = new ListenAddress("127.0.0.1", 8642);
    private static final Set<String> EVERY_INTERFACE = Set.of("0.0.0.0", "[::]");
    private static final Logger LOG = LoggerFactory.getLogger(Console.class);

    private final Engine engine;
    private final ConsoleSettings settings;
    private final ListenAddress address;
    private final Sites sites;
    private final Access access;
    private final History history;
    private final Api api;
    private final WebServer server;

    public Console(Engine engine) {
        this.engine = engine;
        this.settings = engine.config().console();
        this.address = Objects.requireNonNullElse(settings.listen(), DEFAULT_ADDRESS);
        this.sites = new Sites(address.host(), settings.hosts());
        this.access = new Access(settings, Clock.systemUTC());
        ConsoleSettings.Tls keys = settings.tls();
        SSLContext tls = keys == null ? null : ServerKeys.read(keys);
        this.history = new History(engine.legs());
        this.api = new Api(engine, List.of(history.call()));
        try {
            this.server = listen(tls);
        } catch (IOException e) {
            history.close();
            throw Problem.lasting(
                            "cannot-listen",
                            "the console cannot listen on " + address + ": " + e.getMessage(),
                            "Stop what uses that port, or choose another address, as in console: {listen: \"127.0.0.1:8643\"}.")
                    .exception(e);
        }
        if (tls == null && !settings.local()) {
            LOG.warn("The console's password and row data cross the network unencrypted; set tls under console.");
        }
    }

    /** Where a browser finds the console. */
    private String address() {
        String host = settings.hosts().stream()
                .findFirst()
                .filter(name -> !settings.local())
                .orElse(EVERY_INTERFACE.contains(address.host()) ? "localhost" : address.host());
        return (settings.tls() == null ? "http://" : "https://") + host + ":" + server.port() + "/";
    }

    /** The address with the token, unless there is a login. Browsers send no server what follows the {@code #}. */
    public Secret link() {
        return new Secret(address()
                + access.token().map(token -> "#token=" + token.reveal()).orElse(""));
    }

    @Override
    public void close() {
        server.close();
        history.close();
    }

    private WebServer listen(@Nullable SSLContext tls) throws IOException {
        try {
            return new WebServer(new InetSocketAddress(address.host(), address.port()), tls, this::answer);
        } catch (BindException e) {
            if (settings.listen() != null) {
                throw e;
            }
            WebServer elsewhere = new WebServer(new InetSocketAddress(address.host(), 0), tls, this::answer);
            LOG.info("Port {} is taken, so the console listens on {}.", address.port(), elsewhere.port());
            return elsewhere;
        }
    }

    private void answer(Exchange exchange) throws IOException {
        switch (exchange.path()) {
            case "/health/live" -> health(exchange, true);
            case "/health/ready" -> health(exchange, Readiness.hindered(engine).isEmpty());
            case "/metrics" -> metrics(exchange);
            default -> {
                sites.requireOurs(exchange);
                answerOwnSite(exchange);
            }
        }
    }

    private void answerOwnSite(Exchange exchange) throws IOException {
        if (exchange.path().equals("/login")) {
            exchange.requireMethod("POST");
            exchange.send(HTTP_OK, Exchange.TEXT, access.logIn(exchange).reveal());
        } else if (exchange.path().equals("/logout")) {
            exchange.requireMethod("POST");
            access.logOut(exchange);
            exchange.send(HTTP_OK, Exchange.TEXT, "Logged out.\n");
        } else if (exchange.path().startsWith("/api/")) {
            access.require(exchange);
            api.answer(exchange);
        } else {
            Pages.send(exchange);
        }
    }

    private void metrics(Exchange exchange) throws IOException {
        // Scrapers come by names that nobody has listed.
        if (!access.isScraper(exchange)) {
            sites.requireOurs(exchange);
            access.require(exchange);
        }
        exchange.requireMethod("GET");
        exchange.send(HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", Metrics.scrape(engine));
    }

    private static void health(Exchange exchange, boolean up) throws IOException {
        exchange.requireMethod("GET");
        exchange.send(up ? HTTP_OK : HTTP_UNAVAILABLE, Exchange.TEXT, up ? "up\n" : "down\n");
    }
}
