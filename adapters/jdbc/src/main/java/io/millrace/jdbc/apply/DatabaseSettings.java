package io.millrace.jdbc.apply;

import io.millrace.config.Setting;
import io.millrace.jdbc.conflict.ConflictSettings;
import io.millrace.model.TablePattern;
import io.millrace.timetable.Timetable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of a {@code database} target. */
public record DatabaseSettings(
        @Setting("The name of the database's entry under connections.")
        String connection,

        @Setting("The schema for all tables. Without it, each keeps its source's.") @Nullable
        String schema,

        @Setting(value = "What the tables hold.", orElse = "mirror")
        Mode mode,

        @Setting(value = "What is done when a change does not find the row that it expects.", orElse = "stop")
        ConflictSettings conflicts,

        @Setting("A column, added to every table and its key, that tells which source a row came from.") @Nullable
        String sourceColumn,

        @Setting(
                value = "What that column holds. {source}, {schema} and {table} are filled in.",
                orElse = "\"{source}\"")
        String sourceValue,

        @Setting("Changes go to active tables, and readers' tables catch up on this schedule.") @Nullable
        Timetable flip,

        @Setting("Settings for single tables, by the source's name or a pattern. A list gives several tables.")
        Map<String, List<TableSettings>> tables) {
    public DatabaseSettings {
        tables.forEach((pattern, entry) -> {
            TablePattern.parse(pattern);
            if (entry.isEmpty()) {
                throw new IllegalArgumentException(
                        "'" + pattern + "' under tables has no settings; write {} for the defaults or {skip: true}");
            }
        });
        if (entries(tables).map(TableSettings::conflicts).anyMatch(rules -> rules != null && rules.log() != null)) {
            throw new IllegalArgumentException(
                    "a target has one record of conflicts; put 'log' under its own 'conflicts'");
        }
        if (!flips(flip, tables).isEmpty()
                && entries(tables).anyMatch(table -> !table.owns().isEmpty())) {
            throw new IllegalArgumentException(
                    "'flip' and 'owns' do not go together; give their tables separate targets");
        }
        if (!flips(flip, tables).isEmpty()
                && entries(tables).anyMatch(table -> !table.dimensions().isEmpty())) {
            throw new IllegalArgumentException(
                    "'flip' and 'dimensions' do not go together; give their tables separate targets");
        }
    }

    List<Timetable> flips() {
        return flips(flip, tables);
    }

    /** Whether any table is set up to take rows or columns from more than one source table. */
    boolean sharesTables() {
        return sourceColumn != null
                || entries(tables)
                        .anyMatch(table ->
                                table.sourceColumn() != null || !table.owns().isEmpty());
    }

    boolean looksUp() {
        return !matchedColumns().isEmpty();
    }

    /** The columns, of any table, by which rows find what they look up. */
    List<String> matchedColumns() {
        return entries(tables).flatMap(table -> table.match().keySet().stream()).toList();
    }

    /** Those of every fact table. */
    List<DimensionSettings> dimensions() {
        return entries(tables)
                .flatMap(table -> table.dimensions().values().stream())
                .toList();
    }

    private static List<Timetable> flips(@Nullable Timetable flip, Map<String, List<TableSettings>> tables) {
        return Stream.concat(Stream.ofNullable(flip), entries(tables).flatMap(table -> Stream.ofNullable(table.flip())))
                .toList();
    }

    private static Stream<TableSettings> entries(Map<String, List<TableSettings>> tables) {
        return tables.values().stream().flatMap(List::stream);
    }

    public enum Mode {
        /** The same rows as the source. */
        MIRROR,
        /** The source's rows, and those that it has deleted. */
        SOFT_DELETE,
        /** A row for each change. */
        AUDIT,
        /** A row for each version of a source row. */
        SCD2,
        /** The source's rows, with their columns' previous values. */
        SCD3,
        /** Totals by group. */
        SUMMARY;

        /** As the config has it. */
        String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
