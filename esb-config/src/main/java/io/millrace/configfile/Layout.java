package io.millrace.configfile;

import io.millrace.config.Broker;
import io.millrace.config.LoadMode;
import io.millrace.config.OnError;
import io.millrace.config.Setting;
import io.millrace.config.Size;
import io.millrace.configfile.yaml.Value;
import io.millrace.model.TablePattern;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys that belong to no plugin. Those of type {@link Value} hold what plugins read. */
final class Layout {
    /** Top-level keys that start with this are ignored, so that they can hold anchors. */
    static final String EXTENSION = "x-";

    static final String DEFAULT_BROKER = "embedded";

    private Layout() {}

    record Top(
            @Setting("Databases and servers, by name.") Map<String, Value> connections,

            @Setting(value = "The broker that holds the queues.", orElse = DEFAULT_BROKER)
            Value broker,

            @Setting(value = "The web console, its API, metrics and health.", orElse = "{}")
            ConsoleSettings console,

            @Setting(value = "Where the embedded broker's data and other local state are kept.", orElse = ".millrace")
            Path stateDirectory,

            @Setting("Who is told when Millrace itself needs a person, by name.")
            Map<String, Value> alerts,

            @Setting("Keeps a copy of the legs' state in a database, so that another machine can take over.") @Nullable
            StateKeys state,

            @Setting(value = "The pipelines, by name.", nonEmpty = true)
            Map<String, Value> pipelines) {}

    record StateKeys(
            @Setting("A PostgreSQL, MySQL or MariaDB database.")
            String connection) {}

    record PipelineKeys(
            @Setting("Where changes come from.") @Nullable Value source,

            @Setting("Several sources, by name, in place of source.")
            Map<String, Value> sources,

            @Setting(value = "Reads the sources as one stream, so that a step can join their tables.", orElse = "false")
            boolean combine,

            @Setting("What is done to changes, in order, before any is queued.") @Nullable
            Value steps,

            @Setting(value = "Where changes go, by name.", nonEmpty = true)
            Map<String, Value> targets) {}

    record SourceKeys(
            @Setting("In place of connection: one source for each of these connections. A name may hold *.")
            List<String> connections) {}

    record StepKeys(
            @Setting("The sources that the step is for. Left out: all.")
            List<String> sources,

            @Setting("The tables that the step is for. Left out: all that have its columns.")
            List<TablePattern> tables,

            @Setting("A condition; the step leaves other rows as they are.") @Nullable
            String when) {}

    record TargetKeys(
            @Setting("What is done to changes, in order, for this target alone.") @Nullable
            Value steps,

            @Setting(
                    value = "Through a queue, or straight from the source if this is the only target.",
                    orElse = "queue")
            Via via,

            @Setting("Whether the target gets existing rows, and what becomes of rows that it already holds.") @Nullable
            LoadMode load,

            @Setting(value = "How much may wait in the target's queue.", orElse = "10GB")
            Size maxBacklog,

            @Setting(value = "What capture does when the target's queue is full.", orElse = "pause")
            Broker.OnFull onFull,

            @Setting(
                    value = "Whether a transaction that is refused stops the target, or is set aside.",
                    orElse = "stop")
            OnError onError,

            @Setting(value = "How much may be parked before the target stops.", orElse = "1GB")
            Size maxParked) {
        TargetKeys {
            if (maxBacklog.bytes() == 0) {
                throw new IllegalArgumentException(
                        "max-backlog leaves no room for a message; write a size such as 10GB");
            }
        }
    }
}
