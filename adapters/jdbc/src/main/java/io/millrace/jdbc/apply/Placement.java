package io.millrace.jdbc.apply;

import io.millrace.config.TargetRole;
import io.millrace.jdbc.mode.Design;
import io.millrace.model.TableName;
import io.millrace.timetable.Timetable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The settings of one target table for one source table. Each comes from the first entry that gives it. */
record Placement(
        TableName source, DatabaseSettings target, TargetRole role, boolean keepsSchema, List<TableSettings> entries) {
    static final String NAME = "name";

    /** Its schema is empty if neither the source nor the config has one. */
    TableName name() {
        TableName named = value(TableSettings::name)
                .map(name -> new TableName(filled(name.schema()), filled(name.name())))
                .orElse(new TableName("", source.name()));
        return named.schema().isEmpty()
                ? new TableName(
                        Objects.requireNonNullElse(target.schema(), keepsSchema ? source.schema() : ""), named.name())
                : named;
    }

    /** The name, without its schema, of the table that takes the changes between flips. */
    String activeName() {
        return name().name() + "_active";
    }

    DatabaseSettings.Mode mode() {
        return ownsColumns()
                ? DatabaseSettings.Mode.MIRROR
                : value(TableSettings::mode).orElse(target.mode());
    }

    /** The source column, and what it holds in this source's rows. The target's is not for owned columns. */
    Optional<Design.Mark> stamp() {
        return value(TableSettings::sourceColumn)
                .or(() -> Optional.ofNullable(ownsColumns() ? null : target.sourceColumn()))
                .map(column -> new Design.Mark(
                        column, filled(value(TableSettings::sourceValue).orElse(target.sourceValue()))));
    }

    boolean ownsColumns() {
        return !list(TableSettings::owns).isEmpty();
    }

    boolean looksUp() {
        return !map(TableSettings::match).isEmpty();
    }

    /** By the column for each one's surrogate key. */
    Map<String, DimensionSettings> dimensions() {
        return ownsColumns() ? Map.of() : map(TableSettings::dimensions);
    }

    /** Whether other source tables are expected to write the table too. */
    boolean shares() {
        return ownsColumns() || stamp().isPresent();
    }

    Optional<Timetable> flip() {
        return value(TableSettings::flip).or(() -> Optional.ofNullable(target.flip()));
    }

    /** The settings whose change would leave the table's rows wrong. */
    Map<String, String> shaping() {
        Map<String, String> shaping = new TreeMap<>();
        List<String> key = list(TableSettings::key);
        shaping.put("key", key.isEmpty() ? "the source's" : String.join(", ", key));
        shaping.put("mode", mode().word());
        value(TableSettings::columns)
                .ifPresent(choice -> shaping.put(
                        "choice of columns",
                        choice.keep().isEmpty()
                                ? "all but " + new TreeSet<>(choice.drop())
                                : new TreeSet<>(choice.keep()).toString()));
        if (!map(TableSettings::rename).isEmpty()) {
            shaping.put("rename", new TreeMap<>(map(TableSettings::rename)).toString());
        }
        stamp().ifPresent(stamp -> shaping.put("source column", stamp.column() + " = " + stamp.value()));
        flip().ifPresent(flip -> shaping.put("flip", "set"));
        if (ownsColumns()) {
            shaping.put("owned columns", new TreeSet<>(list(TableSettings::owns)).toString());
        }
        if (looksUp()) {
            shaping.put("match", new TreeMap<>(map(TableSettings::match)).toString());
        }
        dimensions().forEach((column, dimension) -> shaping.put("dimension " + column, dimension.shaping()));
        for (ModeSetting setting : ModeSetting.ALL) {
            if (setting.shapes() && setting.serves(mode())) {
                value(setting::in).ifPresent(given -> shaping.put(setting.key(), given));
            }
        }
        return shaping;
    }

    <T> Optional<T> value(Function<TableSettings, @Nullable T> setting) {
        for (TableSettings entry : entries) {
            T value = setting.apply(entry);
            if (value != null) {
                return Optional.of(value);
            }
        }
        return Optional.empty();
    }

    <T> @Nullable T given(Function<TableSettings, @Nullable T> setting) {
        return value(setting).orElse(null);
    }

    <T> List<T> list(Function<TableSettings, List<T>> setting) {
        return entries.stream()
                .map(setting)
                .filter(list -> !list.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    <K, V> Map<K, V> map(Function<TableSettings, Map<K, V>> setting) {
        return entries.stream()
                .map(setting)
                .filter(map -> !map.isEmpty())
                .findFirst()
                .orElse(Map.of());
    }

    private String filled(String template) {
        return template.replace("{source}", role.origin().source())
                .replace("{schema}", source.schema())
                .replace("{table}", source.name());
    }
}
