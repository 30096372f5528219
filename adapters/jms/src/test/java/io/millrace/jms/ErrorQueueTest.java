package io.millrace.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.contracts.MemoryCheckpoints;
import io.millrace.contracts.Settings;
import io.millrace.contracts.TestSurroundings;
import io.millrace.jms.pipeline.JmsBroker;
import io.millrace.jms.provider.JmsProvider;
import io.millrace.jms.provider.Limits;
import io.millrace.jms.provider.Link;
import io.millrace.jms.source.QueueSourceSettings;
import io.millrace.jms.source.QueueSourceType;
import io.millrace.leg.Ids;
import io.millrace.leg.Source;
import io.millrace.leg.Start;
import jakarta.jms.MessageProducer;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ErrorQueueTest {
    private final String queue = "IN." + Ids.next();
    private final JmsProvider counted = QueueManagerLimits.on(TestBrokers.SHARED.provider());

    @Test
    void isCommittedAsSoonAsItIsFull() {
        try (Source source = new QueueSourceType()
                .define(
                        Settings.read("{queue: " + queue + "}", QueueSourceSettings.class),
                        queue.replace(".", "-"),
                        new TestSurroundings(null, new JmsBroker(withDepth(2)), new MemoryCheckpoints()))
                .source()) {
            source.open(Start.at(null));
            sendUnreadable(3);
            await().pollInSameThread().pollInterval(Duration.ofMillis(1)).until(() -> {
                source.poll(Duration.ofMillis(20)).ifPresent(batch -> source.acknowledge(batch.position()));
                return source.report().problems().toString().contains(" messages went");
            });
        }

        try (Link link = TestBrokers.SHARED.provider().connect()) {
            assertThat(link.count(queue + ".ERROR")).hasValue(2);
        }
    }

    private JmsProvider withDepth(int depth) {
        Limits limits = new Limits(4 << 20, depth, 10_000, "");
        return Intercepted.of(
                JmsProvider.class,
                counted,
                (method, arguments, original) -> method.equals("connect")
                        ? Intercepted.of(
                                Link.class,
                                (Link) original.call(),
                                (call, given, usual) -> call.equals("limits") ? limits : usual.call())
                        : original.call());
    }

    private void sendUnreadable(int count) {
        try (Link link = TestBrokers.SHARED.provider().connect()) {
            link.call(() -> {
                MessageProducer producer =
                        link.session().createProducer(link.session().createQueue(queue));
                for (int sent = 0; sent < count; sent++) {
                    producer.send(link.session().createTextMessage("not XML"));
                }
                link.session().commit();
                return true;
            });
        }
    }
}
