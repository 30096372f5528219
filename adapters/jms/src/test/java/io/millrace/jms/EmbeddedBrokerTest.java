package io.millrace.jms;

import static io.millrace.jms.Problems.retries;
import static io.millrace.jms.Problems.stops;
import static io.millrace.jms.TestPipeline.notes;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.config.Broker;
import io.millrace.config.Size;
import io.millrace.contracts.Note;
import io.millrace.jms.artemis.EmbeddedSettings;
import io.millrace.jms.pipeline.JmsBroker;
import io.millrace.jms.provider.Link;
import io.millrace.jms.provider.QueueUse;
import io.millrace.jms.provider.TextProducer;
import io.millrace.leg.Sink;
import io.millrace.model.Position;
import io.millrace.problem.Problem;
import jakarta.jms.Message;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedBrokerTest {
    private static final List<Broker.TargetQueue> TARGETS = List.of(TestPipeline.roomy("dw"));

    @TempDir
    Path state;

    @Test
    void reportsMakeNoFiles() {
        try (Broker broker = TestBrokers.embedded(state)) {
            assertThat(broker.check("orders", TARGETS)).isEmpty();
            assertThat(broker.plan("orders", TARGETS)).anyMatch(line -> line.contains("millrace.orders.to.dw"));
            assertThat(broker.backlog("orders", "dw").messages()).isZero();
            assertThat(broker.remove("orders", TARGETS)).isEmpty();
        }
        assertThat(state).isEmptyDirectory();
    }

    @Test
    void messagesAndCheckpointOutliveARestart() {
        Position bookmark;
        try (JmsBroker broker = TestBrokers.embedded(state);
                TestPipeline pipeline = new TestPipeline(broker, "orders", TARGETS).begun()) {
            pipeline.commit(notes(1, 2));
            bookmark = pipeline.take("dw", null).position();
            pipeline.commit(notes(3, 4));
        }
        try (JmsBroker broker = TestBrokers.embedded(state);
                TestPipeline pipeline = new TestPipeline(broker, "orders", TARGETS)) {
            pipeline.commit(notes(5, 6));

            assertThat(Note.in(pipeline.take("dw", bookmark).entries())).isEqualTo(Note.range(3, 6));
        }
    }

    @Test
    void consumersMessagesOutliveARestartOnlyIfTheyWereCommitted() throws Exception {
        QueueUse use = new QueueUse("CRM.ORDERS", QueueUse.Role.TARGET);
        try (JmsBroker broker = TestBrokers.embedded(state);
                Link link = broker.provider().connect()) {
            TextProducer producer = link.textProducer(link.prepare(use));
            producer.send("committed é😀", Map.of("table", "notes"));
            link.session().commit();
            producer.send("not committed", Map.of());
            broker.close();

            retries(
                    "broker-unavailable",
                    () -> link.call(() -> {
                        producer.send("too late", Map.of());
                        link.session().commit();
                        return true;
                    }));
        }
        try (JmsBroker broker = TestBrokers.embedded(state)) {
            List<Message> kept = new TestPipeline(broker).purge(use);

            assertThat(kept).hasSize(1);
            assertThat(kept.get(0).getBody(String.class)).isEqualTo("committed é😀");
            assertThat(kept.get(0).getStringProperty("table")).isEqualTo("notes");
        }
    }

    @Test
    void opensNoPortUnlessOutsidersNeedOne() {
        try (Broker broker = TestBrokers.embedded(state)) {
            broker.start();
        }
        // The password is made just before the port is opened.
        assertThat(state.resolve("broker-password")).doesNotExist();
    }

    @Test
    void makesAPasswordThatOnlyItsOwnerCanReadAndKeepsIt() throws Exception {
        int port = TestBrokers.freePort();
        Path file = state.resolve("broker-password");
        try (Broker broker = TestBrokers.embedded(state, TestBrokers.listening(port, null))) {
            broker.start();
        }
        String password = Files.readString(file).strip();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");

        try (Broker broker = TestBrokers.embedded(state, TestBrokers.listening(port, null))) {
            broker.start();
            try (StompClient client = new StompClient(port)) {
                assertThat(client.connect("login:" + TestBrokers.USER, "passcode:" + password)
                                .command())
                        .isEqualTo("CONNECTED");
            }
        }
    }

    @Test
    void portInUseIsNamedByCheckAndByStart() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Broker broker = TestBrokers.embedded(state, TestBrokers.listening(taken.getLocalPort(), null))) {
            assertThat(broker.check("orders", TARGETS))
                    .extracting(Problem::code)
                    .containsExactly("broker-port");
            assertThat(stops("broker-port", broker::start)).contains("127.0.0.1:" + taken.getLocalPort(), "in use");
        }
    }

    @Test
    void directoryInUseIsNamed() {
        try (Broker first = TestBrokers.embedded(state);
                Broker second = TestBrokers.embedded(state)) {
            first.start();

            assertThat(stops("broker-in-use", second::start)).contains(state.toString());
        }
    }

    @Test
    void fullDiskIsAPassingProblemAndLosesNothing() {
        try (JmsBroker broker =
                        TestBrokers.embedded(state, new EmbeddedSettings(null, "crm", null, Size.parse("9000TB")));
                TestPipeline pipeline = new TestPipeline(broker, "orders", TARGETS)) {
            retries("broker-full", () -> {
                pipeline.begun();
                for (int id = 0; id < 100_000; id++) {
                    pipeline.commit(notes(id, id));
                }
            });
        }
        try (JmsBroker broker = TestBrokers.embedded(state);
                TestPipeline pipeline = new TestPipeline(broker, "orders", TARGETS);
                Sink sink = pipeline.newSink()) {
            long commits = sink.open()
                    .map(bookmark -> Long.parseLong(bookmark.position()))
                    .orElse(0L);

            assertThat(pipeline.waiting("dw")).isEqualTo(commits);
        }
    }
}
