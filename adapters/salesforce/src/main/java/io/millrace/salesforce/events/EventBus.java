package io.millrace.salesforce.events;

import com.salesforce.eventbus.protobuf.PubSubGrpc;
import com.salesforce.eventbus.protobuf.SchemaRequest;
import com.salesforce.eventbus.protobuf.TopicRequest;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.NettyChannelBuilder;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.salesforce.rest.Org;
import java.net.URI;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A channel to the Pub/Sub API. It uses Camel's stubs, because Camel's consumer moves on past an event that failed. */
public final class EventBus implements AutoCloseable {
    private static final Metadata.Key<String> ERROR_CODE =
            Metadata.Key.of("error-code", Metadata.ASCII_STRING_MARSHALLER);
    private static final Set<Status.Code> REFUSING = Set.of(
            Status.Code.NOT_FOUND,
            Status.Code.PERMISSION_DENIED,
            Status.Code.INVALID_ARGUMENT,
            Status.Code.FAILED_PRECONDITION);
    private static final Pattern PASSING = Pattern.compile(
            "\\.(unavailable|triggered|auth\\.error|internal\\.error|replay\\.repeated|org\\.migrated)$");
    private static final int LARGEST_MESSAGE = 128 << 20;

    private final Org org;
    private final URI address;
    private final Map<String, Schema> schemas = new HashMap<>();
    private @Nullable ManagedChannel channel;

    /** Connects on first use. */
    public EventBus(Org org, URI address) {
        this.org = org;
        this.address = address;
    }

    public String currentSchemaId(String topic) {
        try {
            return blocking()
                    .getTopic(TopicRequest.newBuilder().setTopicName(topic).build())
                    .getSchemaId();
        } catch (StatusRuntimeException e) {
            throw failure(topic, e);
        }
    }

    public Schema schema(String topic, String id) {
        try {
            return schemas.computeIfAbsent(
                    id,
                    unused -> new Schema.Parser()
                            .setValidateDefaults(false)
                            .parse(blocking()
                                    .getSchema(SchemaRequest.newBuilder()
                                            .setSchemaId(id)
                                            .build())
                                    .getSchemaJson()));
        } catch (StatusRuntimeException e) {
            throw failure(topic, e);
        }
    }

    /**
     * @param replayId in hexadecimal; null for the oldest event that is kept
     * @param arrival is run, on another thread, whenever something comes
     */
    public Subscription subscribe(String topic, @Nullable String replayId, Clock clock, Runnable arrival) {
        Subscription subscription = new Subscription(topic, clock, arrival);
        subscription.start(PubSubGrpc.newStub(channel()).withCallCredentials(org.credentials()), replayId);
        return subscription;
    }

    @Override
    public void close() {
        if (channel != null) {
            channel.shutdownNow();
        }
    }

    static String errorCode(Throwable failure) {
        Metadata trailers = Status.trailersFromThrowable(failure);
        return trailers == null ? "" : Objects.requireNonNullElse(trailers.get(ERROR_CODE), "");
    }

    static ProblemException failure(String topic, Throwable failure) {
        Status status = Status.fromThrowable(failure);
        String cause = "the Pub/Sub API failed for " + topic + ": " + status.getCode() + " "
                + Objects.requireNonNullElse(status.getDescription(), "") + " " + errorCode(failure);
        return problem(status, errorCode(failure), cause.strip()).exception(failure);
    }

    /** Salesforce documents its own codes, and not the status that each comes with. */
    private static Problem problem(Status status, String code, String cause) {
        if (code.endsWith("limit.exceeded")) {
            return Problem.passing(
                    "event-limit",
                    cause,
                    "Wait, or raise the org's allocation of events and subscribers. Events are kept for 72 hours.");
        }
        return REFUSING.contains(status.getCode()) && !PASSING.matcher(code).find()
                ? Problem.lasting(
                        "topic-refused",
                        cause,
                        "Check the name, and give the connection's user 'View All Data' or Read on the event.")
                : Problem.passing(
                        "events-interrupted", cause, "Nothing, if it passes. Millrace subscribes again where it was.");
    }

    private PubSubGrpc.PubSubBlockingStub blocking() {
        return PubSubGrpc.newBlockingStub(channel())
                .withCallCredentials(org.credentials())
                .withDeadlineAfter(1, TimeUnit.MINUTES);
    }

    private ManagedChannel channel() {
        if (channel == null) {
            NettyChannelBuilder builder = NettyChannelBuilder.forAddress(
                            address.getHost(), address.getPort() < 0 ? 443 : address.getPort())
                    .directExecutor()
                    .maxInboundMessageSize(LARGEST_MESSAGE);
            channel = (address.getScheme().equals("http") ? builder.usePlaintext() : builder).build();
        }
        return channel;
    }
}
