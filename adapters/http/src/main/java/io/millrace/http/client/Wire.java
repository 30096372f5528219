package io.millrace.http.client;

import io.millrace.files.transport.Trust;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Sends requests with a connection's TLS settings and timeout. It follows no redirect. Any thread may call. */
final class Wire {
    private static final int IDLE_SECONDS = 2;

    private final HttpClient.Builder clients;
    private final Duration timeout;
    private WeakReference<HttpClient> latest = new WeakReference<>(null);
    private @Nullable HttpClient inUse;

    Wire(HttpConnection connection) {
        this.timeout = connection.timeout();
        this.clients = HttpClient.newBuilder()
                // The client's own idle threads would keep a stopped bundle's classes for a minute.
                .executor(new ThreadPoolExecutor(
                        0, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), Wire::worker))
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .sslContext(Trust.of(
                        connection.caFile(), Trust.keys(connection.keyStore(), connection.keyStorePassword())));
    }

    /** Java 17 cannot close a client: its thread ends once it is collected. Until then the next request takes it up again. */
    synchronized void rest() {
        inUse = null;
    }

    /** Fails, with a passing problem, if no answer comes. */
    Response send(URI uri, Request request) {
        HttpRequest.Builder builder = HttpRequest.newBuilder(uri)
                .timeout(timeout)
                .method(
                        request.method(),
                        request.body().length == 0
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofByteArray(request.body()));
        request.headers().forEach(builder::setHeader);
        HttpClient client = client();
        try {
            return client.send(builder.build(), head -> new BoundedBody(head, timeout))
                    .body();
        } catch (IOException e) {
            if (e instanceof HttpTimeoutException) {
                discard(client);
            }
            throw explain(Addresses.origin(uri), e).exception(e);
        } catch (InterruptedException e) {
            throw ProblemException.interrupted(e);
        }
    }

    private synchronized HttpClient client() {
        if (inUse == null) {
            inUse = Objects.requireNonNullElseGet(latest.get(), clients::build);
            latest = new WeakReference<>(inUse);
        }
        return inUse;
    }

    /** Its other connections may have died in silence too, and each would cost another timeout. */
    private synchronized void discard(HttpClient client) {
        if (latest.refersTo(client)) {
            latest.clear();
            inUse = null;
        }
    }

    private Problem explain(String server, IOException failure) {
        if (causedBy(failure, CertificateException.class)) {
            return Problem.passing(
                    "http-untrusted",
                    "the certificate of " + server + " is not trusted\n" + failure.getMessage(),
                    "Use the host name that it was issued for, and put its issuer's certificate in the connection's ca-file.");
        }
        if (causedBy(failure, SSLException.class)) {
            return Problem.passing(
                    "http-tls",
                    "TLS with " + server + " failed\n" + failure.getMessage(),
                    "Check that it speaks HTTPS on that port. If it wants a client certificate, set key-store.");
        }
        if (failure instanceof HttpTimeoutException || causedBy(failure, TimeoutException.class)) {
            return Problem.passing(
                    "http-timeout",
                    server + " did not answer within " + timeout.toMillis() + "ms",
                    "Nothing, if it is only busy. Otherwise raise the connection's timeout.");
        }
        String reason = causedBy(failure, UnresolvedAddressException.class)
                ? "its name is not known"
                : failure instanceof ConnectException ? "it takes no connections" : "it hung up";
        return Problem.passing(
                "http-unreachable",
                server + " cannot be reached: " + reason,
                "Nothing, if it is only down: Millrace keeps trying. Otherwise check the connection's url"
                        + (server.startsWith("https") ? ", and whether the server wants a key-store." : "."));
    }

    private static Thread worker(Runnable work) {
        Thread thread = new Thread(work, "millrace-http");
        thread.setDaemon(true);
        return thread;
    }

    private static boolean causedBy(Throwable failure, Class<? extends Throwable> kind) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).anyMatch(kind::isInstance);
    }
}
