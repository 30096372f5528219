package io.millrace.configfile;

import io.millrace.configfile.yaml.Value;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Knows which pipelines send to which queues, since a queue's reader cannot list its tables before they come. */
final class Feeders {
    private final Map<Address, List<Supplier<List<Table>>>> senders = new HashMap<>();

    private record Address(String connection, String queue) {}

    /** @param targets the pipeline's entries, by name */
    void add(Pipeline pipeline, Map<String, Value> targets) {
        for (Target target : pipeline.targets()) {
            Optional.ofNullable(targets.get(target.name()))
                    .flatMap(Feeders::address)
                    .ifPresent(address -> senders.computeIfAbsent(address, first -> new ArrayList<>())
                            .add(() -> pipeline.steps()
                                    .then(target.steps())
                                    .shapes(pipeline.source().tables())));
        }
    }

    /** The tables that the source is sent. Only the pipelines added so far count, so that none can wait for itself. */
    Supplier<List<Table>> tablesOf(Value source) {
        List<Supplier<List<Table>>> found =
                address(source).map(senders::get).map(List::copyOf).orElse(List.of());
        return () -> {
            Map<TableName, Table> tables = new LinkedHashMap<>();
            found.forEach(sender -> sender.get().forEach(table -> tables.putIfAbsent(table.name(), table.portable())));
            return List.copyOf(tables.values());
        };
    }

    /** Empty unless the entry names a queue of XML messages as Millrace writes them. */
    private static Optional<Address> address(Value entry) {
        return entry instanceof Value.Keys keys
                        && keys.get("queue") instanceof Value.Text queue
                        && keys.get("format") == null
                        && keys.get("body") == null
                        && keys.get("xslt") == null
                ? Optional.of(new Address(
                        keys.get(SourceEntries.CONNECTION) instanceof Value.Text name ? name.written() : "",
                        queue.written()))
                : Optional.empty();
    }
}
