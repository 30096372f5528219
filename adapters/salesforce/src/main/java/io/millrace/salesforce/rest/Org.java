package io.millrace.salesforce.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.grpc.CallCredentials;
import io.millrace.problem.ProblemException;
import io.millrace.salesforce.SalesforceConnection;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.camel.component.salesforce.SalesforceHttpClient;
import org.apache.camel.component.salesforce.SalesforceLoginConfig;
import org.apache.camel.component.salesforce.api.SalesforceException;
import org.apache.camel.component.salesforce.internal.PayloadFormat;
import org.apache.camel.component.salesforce.internal.SalesforceSession;
import org.apache.camel.component.salesforce.internal.client.DefaultRawClient;
import org.apache.camel.component.salesforce.internal.client.TokenCredentials;
import org.eclipse.jetty.client.HttpProxy;
import org.eclipse.jetty.client.transport.HttpConversation;
import org.eclipse.jetty.client.transport.HttpRequest;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/** A session with an org. Camel logs in again when it has expired. One thread at a time calls it. */
public final class Org implements AutoCloseable {
    public static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private static final String VERSION = "62.0";
    // Salesforce gives up on a query after two minutes, and says so.
    private static final Duration TIMEOUT = Duration.ofSeconds(150);
    private static final int LARGEST_REPLY = 512 << 20;
    private static final int LARGEST_HEADERS = 16 << 10;

    private final OrgAccess access;
    private final String clientName;
    private final Client http = new Client();
    private final SalesforceSession session;
    private final DefaultRawClient calls;

    /** Notes the org's clock, which Camel does not pass on. */
    private static final class Client extends SalesforceHttpClient {
        volatile long date;
        volatile long lead = Long.MAX_VALUE;

        Client() {
            super(null, Executors.newCachedThreadPool(), new SslContextFactory.Client());
            setFollowRedirects(false);
            setMaxRequestHeadersSize(LARGEST_HEADERS);
            setMaxContentLength(LARGEST_REPLY);
        }

        /** Jetty does not ask by itself, as gRPC and the JDK's client do. */
        void useJavasProxy(URI org) {
            Proxy proxy = ProxySelector.getDefault().select(org).get(0);
            if (proxy.type() == Proxy.Type.HTTP && proxy.address() instanceof InetSocketAddress address) {
                getProxyConfiguration().addProxy(new HttpProxy(address.getHostString(), address.getPort()));
            }
        }

        @Override
        public HttpRequest newHttpRequest(HttpConversation conversation, URI uri) {
            HttpRequest request = super.newHttpRequest(conversation, uri);
            long sent = System.currentTimeMillis();
            request.onResponseHeaders(response -> {
                long stamp = response.getHeaders().getDateField(HttpHeader.DATE);
                if (stamp > 0) {
                    date = stamp;
                    // The reply was stamped after it was asked for, and before the next second began.
                    lead = Math.min(lead, stamp + 1000 - sent);
                }
            });
            return request;
        }
    }

    Org(OrgAccess access, SalesforceConnection connection, String clientName) {
        this.access = access;
        this.clientName = clientName;
        SalesforceLoginConfig login = Login.of(connection);
        session = new SalesforceSession(null, http, TIMEOUT.toMillis(), login);
        http.setSession(session);
        http.useJavasProxy(URI.create(connection.url()));
        LifeCycle.start(http);
        try {
            session.login(null);
            calls = new DefaultRawClient(http, VERSION, session, login);
            calls.start();
        } catch (SalesforceException e) {
            LifeCycle.stop(http);
            throw Login.failure(connection, e);
        }
    }

    public String id() {
        return session.getOrgId();
    }

    public String userId() {
        return session.getId().substring(session.getId().lastIndexOf('/') + 1);
    }

    /** The org's time at its last reply, in milliseconds, rounded down to a second. */
    public long lastTime() {
        return http.date;
    }

    /** At most how far the org's clock is ahead of this machine's. Known after the first call. */
    public Duration lead() {
        return Duration.ofMillis(http.lead);
    }

    public CallCredentials credentials() {
        return new TokenCredentials(session);
    }

    /** @param path from the API's root, unless it starts with a slash */
    public Reply get(String path) {
        return call("GET", path, Map.of(), null);
    }

    public Reply getCsv(String path) {
        return call("GET", path, Map.of("Accept", List.of("text/csv")), null);
    }

    public Reply putCsv(String path, byte[] body) {
        return call("PUT", path, Map.of("Content-Type", List.of("text/csv")), body);
    }

    public Reply send(String method, String path, JsonNode body) {
        return call(method, path, Map.of(), body.toString().getBytes(UTF_8));
    }

    public Reply delete(String path) {
        return call("DELETE", path, Map.of(), null);
    }

    /** Does not log out: Salesforce may have given the same token to another leg. */
    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        LifeCycle.stop(http);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private Reply call(String method, String path, Map<String, List<String>> headers, byte @Nullable [] body) {
        access.requireAllowance();
        Map<String, List<String>> sent = new HashMap<>(headers);
        sent.put("Sforce-Call-Options", List.of("client=" + clientName));
        CompletableFuture<Reply> answer = new CompletableFuture<>();
        calls.makeRequest(
                method,
                path.startsWith("/") ? path : "/services/data/v" + VERSION + "/" + path,
                PayloadFormat.JSON,
                body == null ? null : new ByteArrayInputStream(body),
                sent,
                (content, received, failure) -> complete(answer, content, received, failure));
        try {
            Reply reply =
                    answer.orTimeout(2 * TIMEOUT.toSeconds(), TimeUnit.SECONDS).get();
            access.observe(reply);
            return reply;
        } catch (ExecutionException e) {
            throw Login.failure(
                    access.connection(),
                    e.getCause() instanceof SalesforceException known ? known : new SalesforceException(e.getCause()));
        } catch (InterruptedException e) {
            throw ProblemException.interrupted(e);
        }
    }

    private static void complete(
            CompletableFuture<Reply> answer,
            @Nullable InputStream content,
            Map<String, String> received,
            @Nullable SalesforceException failure) {
        // Camel gives a cause for a broken call, and errors for a failed login. A plain refusal has neither.
        if (failure != null
                && (failure.getCause() != null || !failure.getErrors().isEmpty())) {
            answer.completeExceptionally(failure);
            return;
        }
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(received);
        try {
            answer.complete(new Reply(
                    failure == null ? 200 : failure.getStatusCode(),
                    headers,
                    content == null ? new byte[0] : content.readAllBytes()));
        } catch (IOException e) {
            answer.completeExceptionally(e);
        }
    }
}
