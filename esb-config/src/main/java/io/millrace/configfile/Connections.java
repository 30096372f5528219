package io.millrace.configfile;

import io.millrace.config.ConnectionType;
import io.millrace.config.Plugin;
import io.millrace.configfile.binding.Binder;
import io.millrace.configfile.binding.Spelling;
import io.millrace.configfile.yaml.Findings;
import io.millrace.configfile.yaml.Place;
import io.millrace.configfile.yaml.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The entries under {@code connections}, each bound to the record of its kind. */
final class Connections {
    private final List<ConnectionType<?>> types;
    private final Findings findings;
    private final Set<String> names;
    private final Map<String, Record> valid = new HashMap<>();
    private final Map<String, String> systems = new HashMap<>();

    Connections(Map<String, Value> entries, List<ConnectionType<?>> types, Binder binder, BeanEntries beans) {
        this.types = types;
        this.findings = binder.findings();
        this.names = entries.keySet();
        entries.forEach((name, value) -> findings.check(() -> {
            Value.Keys keys = binder.keys(beans.expand(value));
            valid.put(name, binder.variant(keys, typeOf(keys, binder).settings()));
            Value url = keys.get("url");
            // What follows a question mark, such as a login, names no other system.
            systems.put(name, url == null ? name : binder.text(url).replaceFirst("/?(\\?.*)?$", ""));
        }));
    }

    Set<String> names() {
        return names;
    }

    /** The same for two connections that lead to one database or server. */
    Optional<String> system(String name) {
        return Optional.ofNullable(systems.get(name));
    }

    <C> C get(String name, Class<C> kind, Place user) {
        if (!names.contains(name)) {
            throw findings.problem(
                    user,
                    "unknown-connection",
                    "there is no connection named '" + name + "'",
                    names.isEmpty()
                            ? "Add it under the top-level key 'connections'."
                            : Spelling.advice(name, names, "connections"));
        }
        Record settings = valid.get(name);
        if (settings == null) {
            throw new Findings.Reported();
        }
        if (!kind.isInstance(settings)) {
            throw findings.problem(
                    user,
                    "wrong-connection",
                    "connection '" + name + "' is of type " + namesOf(settings.getClass())
                            + ", which does not fit here",
                    "Name a connection of type " + namesOf(kind) + ".");
        }
        return kind.cast(settings);
    }

    private ConnectionType<?> typeOf(Value.Keys keys, Binder binder) {
        Value url = keys.get("url");
        if (url == null && keys.get(Binder.TYPE) == null) {
            throw findings.report(
                    keys.place(),
                    "missing-key",
                    "'url' is missing",
                    "Add it, as in url: \"jdbc:postgresql://host/database\".");
        }
        if (url == null || keys.get(Binder.TYPE) != null) {
            return binder.pickByType(keys, types, Plugin::name);
        }
        String text = binder.text(url);
        return types.stream()
                .filter(type -> type.accepts(text))
                .min(Comparator.comparing(ConnectionType::general))
                .orElseThrow(() -> findings.report(
                        url.place(),
                        "unknown-url",
                        "no kind of connection takes this URL",
                        "Check how it starts, as in jdbc:postgresql://host/database or sftp://host. The kinds are "
                                + namesOf(Record.class) + "."));
    }

    private String namesOf(Class<?> kind) {
        return types.stream()
                .filter(type -> kind.isAssignableFrom(type.settings()))
                .map(Plugin::name)
                .collect(Collectors.joining(", "));
    }
}
