package io.millrace.salesforce.events;

import com.google.protobuf.ByteString;
import com.salesforce.eventbus.protobuf.ConsumerEvent;
import com.salesforce.eventbus.protobuf.FetchRequest;
import com.salesforce.eventbus.protobuf.FetchResponse;
import com.salesforce.eventbus.protobuf.PubSubGrpc;
import com.salesforce.eventbus.protobuf.ReplayPreset;
import io.grpc.Status;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One topic's events, fetched a bounded way ahead of their reader. */
public final class Subscription implements AutoCloseable {
    private static final int MOST_REQUESTED = 100;
    private static final int READ_AHEAD_BYTES = 1 << 20;
    private static final Pattern EXPIRED = Pattern.compile("replayid\\.(corrupted|validation\\.failed)$");
    // Salesforce sends a keep-alive within 270 seconds.
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(300);

    private final String topic;
    private final Clock clock;
    private final Runnable arrival;
    private final Deque<ConsumerEvent> waiting = new ArrayDeque<>();
    private @Nullable ClientCallStreamObserver<FetchRequest> requests;
    private @Nullable Throwable failure;
    private int requested;
    private long waitingBytes;
    private Instant heard;
    // Since when events have been asked for, and none has come.
    private Instant asked;

    Subscription(String topic, Clock clock, Runnable arrival) {
        this.topic = topic;
        this.clock = clock;
        this.arrival = arrival;
        this.heard = clock.instant();
        this.asked = heard;
    }

    synchronized void start(PubSubGrpc.PubSubStub stub, @Nullable String replayId) {
        FetchRequest.Builder first = FetchRequest.newBuilder().setReplayPreset(ReplayPreset.EARLIEST);
        if (replayId != null) {
            first.setReplayPreset(ReplayPreset.CUSTOM).setReplayId(ByteString.fromHex(replayId));
        }
        requests = (ClientCallStreamObserver<FetchRequest>) stub.subscribe(new Responses());
        request(first);
    }

    /** The next event, or a keep-alive, which has only a replay id. A failure comes after what preceded it. */
    public synchronized @Nullable ConsumerEvent peek() {
        return waiting.peek();
    }

    public synchronized void advance() {
        waitingBytes -= waiting.remove().getSerializedSize();
        topUp();
    }

    /** Whether Salesforce no longer keeps the events after the replay id. */
    public synchronized boolean expired() {
        return waiting.isEmpty()
                && failure != null
                && EXPIRED.matcher(EventBus.errorCode(failure)).find();
    }

    /** Throws if nothing more will come. */
    public synchronized void requireAlive() {
        if (waiting.isEmpty() && failure != null) {
            throw EventBus.failure(topic, failure);
        }
        if (waiting.isEmpty() && heard.plus(LONGEST_SILENCE).isBefore(clock.instant())) {
            throw EventBus.failure(
                    topic,
                    Status.UNAVAILABLE
                            .withDescription("not even a keep-alive has come for five minutes")
                            .asException());
        }
    }

    /** Whether events have been asked for, and none has come, since that time. */
    public synchronized boolean quietSince(Instant time) {
        return waiting.isEmpty() && failure == null && !asked.isAfter(time);
    }

    @Override
    public synchronized void close() {
        if (requests != null) {
            requests.cancel("closed", null);
            requests = null;
        }
    }

    /** Not after every event, since Salesforce ends a stream that has too many requests. */
    private void topUp() {
        if (requested <= MOST_REQUESTED / 2 && waitingBytes < READ_AHEAD_BYTES && failure == null) {
            request(FetchRequest.newBuilder());
        }
    }

    private void request(FetchRequest.Builder request) {
        if (requests != null) {
            int more = MOST_REQUESTED - requested;
            requested = MOST_REQUESTED;
            asked = clock.instant();
            heard = asked;
            requests.onNext(request.setTopicName(topic).setNumRequested(more).build());
        }
    }

    private synchronized void receive(FetchResponse response) {
        heard = clock.instant();
        requested -= response.getEventsCount();
        if (response.getEventsCount() > 0) {
            asked = heard;
        }
        response.getEventsList().forEach(this::add);
        if (response.getEventsCount() == 0 && !response.getLatestReplayId().isEmpty()) {
            add(ConsumerEvent.newBuilder()
                    .setReplayId(response.getLatestReplayId())
                    .build());
        }
        topUp();
        arrival.run();
    }

    private void add(ConsumerEvent event) {
        waiting.add(event);
        waitingBytes += event.getSerializedSize();
    }

    private synchronized void fail(Throwable cause) {
        failure = cause;
        arrival.run();
    }

    private final class Responses implements StreamObserver<FetchResponse> {
        @Override
        public void onNext(FetchResponse response) {
            receive(response);
        }

        @Override
        public void onError(Throwable cause) {
            fail(cause);
        }

        @Override
        public void onCompleted() {
            fail(Status.UNAVAILABLE
                    .withDescription("the server ended the stream")
                    .asException());
        }
    }
}
