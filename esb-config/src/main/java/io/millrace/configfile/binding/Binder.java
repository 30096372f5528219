package io.millrace.configfile.binding;

import static java.util.Objects.requireNonNull;

import io.millrace.configfile.yaml.Findings;
import io.millrace.configfile.yaml.Place;
import io.millrace.configfile.yaml.Value;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes settings records of values, as {@link Setting} describes. It goes on after a problem in order to find the
 * others, and then throws {@link Findings.Reported}.
 */
public final class Binder {
    public static final String TYPE = "type";

    private final Path directory;
    private final Findings findings;
    private final Variables variables;

    public Binder(Path file, Map<String, String> environment, Findings findings) {
        this.directory = requireNonNull(file.toAbsolutePath().getParent());
        this.findings = findings;
        this.variables = new Variables(environment, directory, findings);
    }

    /** Those components of a record that could be read, by key. */
    public record Parts(Map<String, @Nullable Object> read) {
        public <T> Optional<T> get(String key, Class<T> type) {
            return Optional.ofNullable(type.cast(read.get(key)));
        }

        /** A map of unread values; empty if it has a problem. */
        public Map<String, Value> named(String key) {
            Map<String, Value> named = new LinkedHashMap<>();
            if (read.get(key) instanceof Map<?, ?> map) {
                map.forEach((name, value) -> named.put((String) name, (Value) value));
            }
            return named;
        }
    }

    public Findings findings() {
        return findings;
    }

    /** Reads a record's components without making the record, so that the sound ones can be used. */
    public Parts parts(Value.Keys keys, Class<?> settings, Class<?>... others) {
        return components(keys, settings, refuseUnknown(keys, known(List.of(), settings, others)));
    }

    /** Binds the record that {@code type} picked. The keys of the other records may stand beside its own. */
    public <T> T variant(Value.Keys keys, Class<T> settings, Class<?>... others) {
        return beside(keys, List.of(TYPE), settings, others);
    }

    /** Binds a record whose keys stand beside those of other records. */
    public <T> T beside(Value.Keys keys, Class<T> settings, Class<?>... others) {
        return beside(keys, List.of(), settings, others);
    }

    private <T> T beside(Value.Keys keys, List<String> more, Class<T> settings, Class<?>... others) {
        return construct(
                keys, settings, components(keys, settings, refuseUnknown(keys, known(more, settings, others))));
    }

    private static Set<String> known(List<String> more, Class<?> settings, Class<?>... others) {
        Set<String> known = new LinkedHashSet<>(more);
        known.addAll(names(settings));
        Arrays.stream(others).map(Binder::names).forEach(known::addAll);
        return known;
    }

    /** Binds a record whose keys stand among others, which the caller checks. */
    public <T> T some(Value.Keys keys, Class<T> settings) {
        return construct(keys, settings, components(keys, settings, Set.of()));
    }

    public Value.Keys keys(Value value) {
        if (value instanceof Value.Keys keys) {
            return keys;
        }
        if (value instanceof Value.Nothing) {
            return new Value.Keys(value.place(), Map.of());
        }
        throw findings.report(
                value.place(),
                "invalid-value",
                "keys and values belong here, not " + (value instanceof Value.Items ? "a list" : "a single value"),
                "Write each as 'key: value', with a space after the colon and no '-' in front.");
    }

    /** The keys of something that has a type, for which the type's name alone is short. */
    public Value.Keys typed(Value value) {
        return value instanceof Value.Text ? new Value.Keys(value.place(), Map.of(TYPE, value)) : keys(value);
    }

    public <C> C pickByType(Value.Keys keys, List<C> choices, Function<C, String> name) {
        Value type = keys.get(TYPE);
        if (type == null) {
            throw findings.report(
                    keys.place(),
                    "missing-key",
                    "'type' is missing",
                    "Add it. The choices are "
                            + String.join(", ", choices.stream().map(name).toList()) + ".");
        }
        return pick(type, choices, name);
    }

    public <C> C pick(Value value, List<C> choices, Function<C, String> name) {
        String word = text(value);
        List<String> names = choices.stream().map(name).toList();
        if (!names.contains(word)) {
            throw findings.report(
                    value.place(),
                    "invalid-value",
                    "'" + word + "' is not known here",
                    Spelling.advice(word, names, "choices"));
        }
        return choices.get(names.indexOf(word));
    }

    /** A scalar with its variables filled in. */
    public String text(Value value) {
        return variables.fill(Quoting.requireText(value, findings));
    }

    private Object bind(Value value, Type type) {
        Class<?> raw = Form.raw(type);
        return switch (Form.of(type)) {
            case UNREAD -> value;
            case SCALAR -> scalar(value, raw);
            case LIST -> list(value, Form.argument(type, 0));
            case MAP -> map(keys(value), Form.argument(type, 0), Form.argument(type, 1));
            case RECORD ->
                value instanceof Value.Text && Scalars.reads(raw) ? scalar(value, raw) : record(keys(value), raw);
            case CHOICE -> variant(typed(value), pickByType(typed(value), Form.choices(raw), Form::typeName));
        };
    }

    private Object record(Value.Keys keys, Class<?> type) {
        Method named = Reflection.named(type).orElse(null);
        if (named != null && keys.entries().size() == 1) {
            Map.Entry<String, Value> only = keys.entries().entrySet().iterator().next();
            if (!names(type).contains(only.getKey())) {
                List<Object> items = list(only.getValue(), String.class);
                return findings.placing(keys.place(), () -> Reflection.call(named, only.getKey(), items));
            }
        }
        return construct(keys, type, parts(keys, type));
    }

    private Object scalar(Value value, Class<?> type) {
        if (Scalars.isWord(type)) {
            return pick(value, Arrays.<Object>asList(type.getEnumConstants()), Scalars::word);
        }
        String text = text(value);
        return findings.placing(value.place(), () -> Scalars.read(type, text, directory));
    }

    private List<Object> list(Value value, Type itemType) {
        Collection<Value> items =
                value instanceof Value.Items || value instanceof Value.Nothing ? value.children() : List.of(value);
        List<Object> bound = new ArrayList<>();
        items.forEach(item -> findings.check(() -> bound.add(bind(item, itemType))));
        if (bound.size() < items.size()) {
            throw new Findings.Reported();
        }
        return List.copyOf(bound);
    }

    private Map<Object, Object> map(Value.Keys keys, Type keyType, Type valueType) {
        Map<Object, Object> bound = new LinkedHashMap<>();
        keys.entries()
                .forEach((key, value) -> findings.check(() -> {
                    if (bound.put(bind(Value.Text.of(value.place(), key), keyType), bind(value, valueType)) != null) {
                        findings.add(
                                value.place(),
                                "duplicate-key",
                                "an earlier key means the same",
                                "Remove one of the two.");
                    }
                }));
        if (bound.size() < keys.entries().size()) {
            throw new Findings.Reported();
        }
        return Collections.unmodifiableMap(bound);
    }

    /** Returns the known keys that the unknown ones were probably meant to be. */
    private Set<String> refuseUnknown(Value.Keys keys, Collection<String> known) {
        Set<String> meant = new HashSet<>();
        keys.entries().forEach((key, value) -> {
            if (!known.contains(key)) {
                Spelling.nearest(key, known).ifPresent(meant::add);
                findings.add(
                        new Place(value.place().line(), keys.place().path()),
                        "unknown-key",
                        "'" + key + "' is not a key here",
                        key.indexOf('\u00a0') >= 0
                                ? "Replace the no-break spaces on this line with ordinary ones."
                                : Spelling.advice(key, known, "keys"));
            }
        });
        return meant;
    }

    private Parts components(Value.Keys keys, Class<?> settings, Set<String> misspelt) {
        Map<String, @Nullable Object> read = new LinkedHashMap<>();
        for (Key key : Key.allOf(settings)) {
            if (keys.get(key.name()) != null || !misspelt.contains(key.name())) {
                findings.check(() -> read.put(key.name(), component(keys, key)));
            }
        }
        return new Parts(read);
    }

    private @Nullable Object component(Value.Keys keys, Key key) {
        Value value = keys.get(key.name());
        if (value == null) {
            if (key.required()) {
                throw findings.report(
                        keys.place(),
                        "missing-key",
                        "'" + key.name() + "' is missing",
                        ("Add it. " + key.description()).strip());
            }
            if (key.nullable() && key.orElse().isEmpty()) {
                return null;
            }
            Place place = keys.place().child(key.name(), keys.place().line());
            value = key.orElse().isEmpty() ? new Value.Nothing(place) : key.defaultAt(place, findings);
        }
        if (key.nonEmpty() && !(value instanceof Value.Text) && value.children().isEmpty()) {
            throw findings.report(
                    value.place(), "invalid-value", "this is empty", ("Add an item. " + key.description()).strip());
        }
        return bind(value, key.type());
    }

    private <T> T construct(Value.Keys keys, Class<T> settings, Parts parts) {
        if (parts.read().size() < Key.allOf(settings).size()) {
            throw new Findings.Reported();
        }
        return findings.placing(
                keys.place(),
                () -> Reflection.construct(settings, parts.read().values().toArray()));
    }

    private static List<String> names(Class<?> settings) {
        return Key.allOf(settings).stream().map(Key::name).toList();
    }
}
