package io.millrace.salesforce.standin;

import com.salesforce.eventbus.protobuf.FetchRequest;
import com.salesforce.eventbus.protobuf.FetchResponse;
import com.salesforce.eventbus.protobuf.PubSubGrpc;
import com.salesforce.eventbus.protobuf.SchemaInfo;
import com.salesforce.eventbus.protobuf.SchemaRequest;
import com.salesforce.eventbus.protobuf.TopicInfo;
import com.salesforce.eventbus.protobuf.TopicRequest;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** The subscribing half of the Pub/Sub API. */
public final class PubSubApi extends PubSubGrpc.PubSubImplBase {
    private static final int MOST_PENDING = 100;

    private final Records records;
    private final Sessions sessions;
    private final List<Subscriber> subscribers = new CopyOnWriteArrayList<>();
    private int fetchRequests;

    PubSubApi(Records records, Sessions sessions) {
        this.records = records;
        this.sessions = sessions;
    }

    public boolean hasStreams() {
        return !subscribers.isEmpty();
    }

    /** Breaks every stream. */
    public void dropStreams() {
        failStreams(Status.UNAVAILABLE, "service.unavailable");
    }

    /** @param code the end of one of Salesforce's error codes */
    public void failStreams(Status status, String code) {
        synchronized (records) {
            subscribers.forEach(subscriber -> subscriber.fail(status, code));
        }
    }

    /** How often events have been asked for. */
    public int fetchRequests() {
        synchronized (records) {
            return fetchRequests;
        }
    }

    /** Leaves every stream open, and sends nothing more on it. */
    public void silenceStreams() {
        synchronized (records) {
            subscribers.forEach(Subscriber::leave);
        }
    }

    /** Sends each stream an empty batch with its latest replay id. */
    public void keepAlive() {
        synchronized (records) {
            subscribers.forEach(subscriber -> subscriber.send(0));
        }
    }

    ServerInterceptor authentication() {
        return new ServerInterceptor() {
            @Override
            public <Q, R> ServerCall.Listener<Q> interceptCall(
                    ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
                if (sessions.isValid(headers.get(key("accesstoken")))
                        && sessions.orgId().equals(headers.get(key("tenantid")))
                        && headers.containsKey(key("instanceurl"))) {
                    return next.startCall(call, headers);
                }
                call.close(Status.UNAUTHENTICATED, trailers("service.auth.error"));
                return new ServerCall.Listener<>() {};
            }
        };
    }

    @Override
    public void getTopic(TopicRequest request, StreamObserver<TopicInfo> responses) {
        synchronized (records) {
            answer(
                    responses,
                    typeOf(request.getTopicName())
                            .map(type -> TopicInfo.newBuilder()
                                    .setTopicName(request.getTopicName())
                                    .setCanSubscribe(true)
                                    .setSchemaId(type.schema.id())
                                    .build()));
        }
    }

    @Override
    public void getSchema(SchemaRequest request, StreamObserver<SchemaInfo> responses) {
        synchronized (records) {
            answer(
                    responses,
                    records.types().stream()
                            .map(type -> type.topic.schemas.get(request.getSchemaId()))
                            .filter(Objects::nonNull)
                            .findFirst()
                            .map(json -> SchemaInfo.newBuilder()
                                    .setSchemaId(request.getSchemaId())
                                    .setSchemaJson(json)
                                    .build()));
        }
    }

    @Override
    public StreamObserver<FetchRequest> subscribe(StreamObserver<FetchResponse> responses) {
        // With a handler, sending to a client that has gone is no error.
        ((ServerCallStreamObserver<FetchResponse>) responses).setOnCancelHandler(() -> {});
        return new Subscriber(responses);
    }

    private Optional<ObjectType> typeOf(String topic) {
        return records.types().stream()
                .filter(type -> topic.equals((type.isEvent() ? "/event/" : "/data/") + type.eventName()))
                .findFirst();
    }

    private static <T> void answer(StreamObserver<T> responses, Optional<T> found) {
        found.ifPresentOrElse(
                response -> {
                    responses.onNext(response);
                    responses.onCompleted();
                },
                () -> responses.onError(Status.NOT_FOUND.asException(trailers("topic.not.found"))));
    }

    private static Metadata trailers(String code) {
        Metadata trailers = new Metadata();
        trailers.put(key("error-code"), "sfdc.platform.eventbus.grpc." + code);
        return trailers;
    }

    private static Metadata.Key<String> key(String name) {
        return Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER);
    }

    private final class Subscriber implements StreamObserver<FetchRequest> {
        private final StreamObserver<FetchResponse> responses;
        private final Runnable listener = this::deliver;
        private Topic topic;
        private int read;
        private int pending;
        private boolean gone;

        Subscriber(StreamObserver<FetchResponse> responses) {
            this.responses = responses;
        }

        @Override
        public void onNext(FetchRequest request) {
            synchronized (records) {
                fetchRequests++;
                if (topic == null) {
                    topic = typeOf(request.getTopicName()).orElseThrow().topic;
                    read = switch (request.getReplayPreset()) {
                        case EARLIEST -> topic.oldest;
                        case CUSTOM -> Topic.read(request.getReplayId());
                        default -> topic.events.size();
                    };
                    topic.listeners.add(listener);
                    subscribers.add(this);
                }
                pending = Math.min(MOST_PENDING, pending + request.getNumRequested());
                deliver();
            }
        }

        @Override
        public void onError(Throwable cause) {
            onCompleted();
        }

        @Override
        public void onCompleted() {
            synchronized (records) {
                leave();
            }
        }

        private void deliver() {
            int count = Math.min(pending, topic.events.size() - read);
            if (read < topic.oldest) {
                fail(Status.INVALID_ARGUMENT, "subscription.fetch.replayid.corrupted");
            } else if (count > 0 && !gone) {
                send(count);
            }
        }

        void send(int count) {
            pending -= count;
            read += count;
            responses.onNext(FetchResponse.newBuilder()
                    .addAllEvents(topic.events.subList(read - count, read))
                    .setLatestReplayId(Topic.replayId(read))
                    .setPendingNumRequested(pending)
                    .build());
        }

        void fail(Status status, String code) {
            if (!gone) {
                responses.onError(status.asException(trailers(code)));
            }
            leave();
        }

        void leave() {
            gone = true;
            subscribers.remove(this);
            if (topic != null) {
                topic.listeners.remove(listener);
            }
        }
    }
}
