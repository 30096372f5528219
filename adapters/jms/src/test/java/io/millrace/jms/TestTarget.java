package io.millrace.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.config.Broker;
import io.millrace.config.LoadMode;
import io.millrace.config.Origin;
import io.millrace.config.Size;
import io.millrace.config.Surroundings;
import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.contracts.Note;
import io.millrace.contracts.Settings;
import io.millrace.jms.pipeline.JmsBroker;
import io.millrace.jms.provider.BrokerConnection;
import io.millrace.jms.provider.Link;
import io.millrace.jms.provider.QueueUse;
import io.millrace.jms.target.QueueSettings;
import io.millrace.jms.target.QueueTargetType;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Ids;
import io.millrace.leg.Sink;
import io.millrace.messages.settings.Per;
import io.millrace.model.Entry;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.xml.ChangesMessage;
import io.millrace.xml.ChangesReader;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.QueueBrowser;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A queue target with a queue of its own. */
final class TestTarget implements Surroundings {
    final String queue = "CRM." + Ids.next();
    final String pipeline = "p" + Ids.next();
    final TargetDefinition definition;
    private final JmsBroker broker;
    private final @Nullable BrokerConnection connection;

    TestTarget(Per per) {
        this(TestBrokers.SHARED, null, per, TestPipeline.ROOMY);
    }

    TestTarget(JmsBroker broker, @Nullable BrokerConnection connection, Per per, Size maxUnread) {
        this(
                broker,
                connection,
                "per: %s, max-unread: %dB".formatted(per.name().toLowerCase(Locale.ROOT), maxUnread.bytes()));
    }

    /** In the further keys, QUEUE stands for the name of the target's own. */
    TestTarget(JmsBroker broker, @Nullable BrokerConnection connection, String keys) {
        this(broker, connection, keys, null);
    }

    /** @param source its name among the pipeline's several, if it has one */
    TestTarget(JmsBroker broker, @Nullable BrokerConnection connection, String keys, @Nullable String source) {
        this.broker = broker;
        this.connection = connection;
        String yaml = "{queue: QUEUE, " + (connection == null ? "" : "connection: other, ") + keys + "}";
        this.definition = new QueueTargetType()
                .define(
                        Settings.read(yaml.replace("QUEUE", queue), QueueSettings.class),
                        new TargetRole(
                                pipeline,
                                "crm",
                                LoadMode.NONE,
                                true,
                                false,
                                source == null ? Origin.only(pipeline) : new Origin(pipeline, source, true)),
                        this);
    }

    static ChangesMessage decode(String xml) {
        return new ChangesReader().read(xml.getBytes(UTF_8));
    }

    static List<Note> notesIn(List<String> messages) {
        return Note.in(
                messages.stream().flatMap(xml -> decode(xml).entries().stream()).toList());
    }

    /** Commits on a connection of its own. */
    void commit(Entry... entries) {
        try (Sink sink = definition.sink()) {
            sink.open();
            sink.commit(List.of(entries), Bookmark.at("1"), Instant.now());
        }
    }

    /** Takes up to so many messages off the target's own queue. */
    List<Message> consume(long most) {
        return new TestPipeline(broker).purge(new QueueUse(queue, QueueUse.Role.TARGET), most);
    }

    /** The texts on the queue, which stay there. */
    List<String> browse() {
        return browse("");
    }

    /** Of the queue whose name has this after the target's own. */
    List<String> browse(String suffix) {
        try (Link link = (connection == null ? broker.provider() : connection.provider()).connect()) {
            return link.call(
                    () -> texts(link.session().createBrowser(link.session().createQueue(queue + suffix))));
        }
    }

    @Override
    public <C> C connection(String name, Class<C> kind) {
        return kind.cast(connection);
    }

    @Override
    public Broker broker() {
        return broker;
    }

    @Override
    public Path stateDirectory() {
        throw new UnsupportedOperationException();
    }

    @Override
    public ProblemException invalid(String key, String cause, String fix) {
        return Problem.lasting("invalid", cause, fix).exception();
    }

    private static List<String> texts(QueueBrowser browser) throws JMSException {
        List<String> texts = new ArrayList<>();
        for (var messages = browser.getEnumeration(); messages.hasMoreElements(); ) {
            texts.add(((Message) messages.nextElement()).getBody(String.class));
        }
        return texts;
    }
}
