package io.millrace.jms;

import io.millrace.config.Checkpoints;
import io.millrace.contracts.Note;
import io.millrace.contracts.SinkContract;
import io.millrace.contracts.SourceContract;
import io.millrace.jms.pipeline.JmsBroker;
import io.millrace.leg.Ids;
import io.millrace.leg.Sink;
import io.millrace.leg.Source;
import io.millrace.model.Batch;
import io.millrace.model.Entry;
import io.millrace.model.Reason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;

/** What Millrace relies on in a broker of any make. Each test keeps to queues of its own. */
public abstract class BrokerContract {
    protected abstract JmsBroker broker();

    @Nested
    class Checkpoint extends CheckpointCases {
        Checkpoint() {
            super(broker());
        }
    }

    @Nested
    class FanOut extends FanOutCases {
        FanOut() {
            super(broker());
        }
    }

    @Nested
    class QueueReader extends QueueReaderCases {
        QueueReader() {
            super(broker(), !(BrokerContract.this instanceof LimitedBrokerContract));
        }
    }

    @Nested
    class QueueTarget extends QueueTargetCases {
        QueueTarget() {
            super(broker());
        }
    }

    @Nested
    class FanOutAsSink extends QueueSink {
        private final TestPipeline pipeline = new TestPipeline(broker(), "dw");

        @Override
        protected Sink newSink() {
            return pipeline.newSink();
        }

        @Override
        protected List<Note> delivered() {
            return Note.in(Batch.join(pipeline.peek("dw", null)).entries());
        }

        @Override
        protected List<Entry> opening() {
            return List.of(TestPipeline.start("a", Reason.INITIAL));
        }
    }

    @Nested
    class QueueTargetAsSink extends QueueSink {
        private final TestTarget target = new TestTarget(broker(), null, "per: change");

        @Override
        protected Sink newSink() {
            return target.definition.sink();
        }

        @Override
        protected List<Note> delivered() {
            return TestTarget.notesIn(target.browse());
        }
    }

    @Nested
    class CheckpointsAsSink extends QueueSink {
        private final Checkpoints checkpoints = broker().checkpoints("p" + Ids.next(), "crm");
        private final List<Note> received = new ArrayList<>();

        @Override
        protected Sink newSink() {
            return checkpoints.sink((entries, receipts) -> received.addAll(Note.in(entries)));
        }

        @Override
        protected List<Note> delivered() {
            return received;
        }
    }

    @Nested
    class ReaderAsSource extends SourceContract {
        private final TestPipeline pipeline = new TestPipeline(broker(), "dw").begun();

        @AfterEach
        void endCapture() {
            pipeline.close();
        }

        @Override
        protected Source newSource() {
            return pipeline.broker.reader(pipeline.name, "dw");
        }

        @Override
        protected void commit(List<Note> notes) {
            pipeline.commit(Note.inserting(notes));
        }

        @Override
        protected void beat() {
            pipeline.commit(List.of(), Instant.now());
        }
    }

    abstract static class QueueSink extends SinkContract {
        @Override
        protected boolean keepsTransactionsWhole() {
            return false;
        }
    }
}
