package io.millrace.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.jms.provider.JmsProvider;
import io.millrace.jms.provider.Limits;
import io.millrace.jms.provider.Link;
import io.millrace.jms.provider.QueueUse;
import io.millrace.jms.provider.Receiver;
import io.millrace.jms.provider.TextProducer;
import io.millrace.problem.Problem;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Holds another broker to a default IBM MQ queue manager's limits, and counts as it does: a send raises the depth at
 * once, and a receive lowers it at once. An instance serves one link.
 */
final class QueueManagerLimits {
    static final Limits LIMITS = new Limits(4 << 20, 5000, 10_000, "Raise MAXMSGL.");

    private final Map<String, Long> depths;
    private final Map<String, Long> uncommittedDepths = new HashMap<>();
    private int uncommitted;

    private QueueManagerLimits(Map<String, Long> depths) {
        this.depths = depths;
    }

    static JmsProvider on(JmsProvider provider) {
        Map<String, Long> depths = new ConcurrentHashMap<>();
        return Intercepted.of(JmsProvider.class, provider, (method, arguments, original) -> {
            Object result = original.call();
            if (method.equals("remove")) {
                ((List<?>) arguments[0]).forEach(queue -> depths.remove(((QueueUse) queue).name()));
            }
            return method.equals("connect") ? new QueueManagerLimits(depths).link((Link) result) : result;
        });
    }

    private Link link(Link link) {
        Session session = session(link.session());
        return Intercepted.of(Link.class, link, (method, arguments, original) -> switch (method) {
            case "session" -> session;
            case "receiver" -> Receiver.of(session, (Queue) arguments[0]);
            case "textProducer" -> TextProducer.of(session, (Queue) arguments[0]);
            case "limits" -> LIMITS;
            case "countsHeld" -> false;
            case "bytes" -> OptionalLong.empty();
            case "count" ->
                ((OptionalLong) original.call()).isEmpty()
                        ? OptionalLong.empty()
                        : OptionalLong.of(depths.getOrDefault(arguments[0], 0L));
            case "close" -> {
                uncommittedDepths.forEach((queue, change) -> depths.merge(queue, -change, Long::sum));
                uncommittedDepths.clear();
                yield original.call();
            }
            default -> original.call();
        });
    }

    private Session session(Session session) {
        return Intercepted.of(Session.class, session, (method, arguments, original) -> {
            Object result = original.call();
            if (method.equals("commit")) {
                uncommittedDepths.clear();
                uncommitted = 0;
            }
            return switch (method) {
                case "createProducer" -> producer((MessageProducer) result, ((Queue) arguments[0]).getQueueName());
                case "createConsumer" -> consumer((MessageConsumer) result, ((Queue) arguments[0]).getQueueName());
                default -> result;
            };
        });
    }

    private MessageProducer producer(MessageProducer producer, String queue) {
        return Intercepted.of(MessageProducer.class, producer, (method, arguments, original) -> {
            if (method.equals("send")) {
                refuseIf(size((Message) arguments[0]) > LIMITS.messageBytes(), "reason-2030");
                refuseIf(depths.getOrDefault(queue, 0L) >= LIMITS.depth(), "reason-2053");
                count(queue, 1);
            }
            return original.call();
        });
    }

    private MessageConsumer consumer(MessageConsumer consumer, String queue) {
        return Intercepted.of(MessageConsumer.class, consumer, (method, arguments, original) -> {
            Object result = original.call();
            if (result instanceof Message) {
                count(queue, -1);
            }
            return result;
        });
    }

    private void count(String queue, long change) {
        refuseIf(++uncommitted > LIMITS.uncommitted(), "reason-2024");
        depths.merge(queue, change, Long::sum);
        uncommittedDepths.merge(queue, change, Long::sum);
    }

    private static long size(Message message) throws JMSException {
        if (message instanceof BytesMessage bytes) {
            bytes.reset();
            return bytes.getBodyLength();
        }
        return ((TextMessage) message).getText().getBytes(UTF_8).length;
    }

    private static void refuseIf(boolean passed, String code) {
        if (passed) {
            throw Problem.passing(code, "a limit of the queue manager was passed", "Keep within it.")
                    .exception();
        }
    }
}
