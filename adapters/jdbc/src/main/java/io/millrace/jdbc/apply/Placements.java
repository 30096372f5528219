package io.millrace.jdbc.apply;

import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.jdbc.mode.Names;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.TablePattern;
import io.millrace.problem.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the config says of where each source table goes. */
final class Placements {

    private final DatabaseSettings settings;
    private final TargetRole role;
    private final boolean keepsSchemas;
    private final Map<TablePattern, List<TableSettings>> entries = new LinkedHashMap<>();

    /** @param keepsSchemas whether a table for which no schema is named keeps its source's */
    Placements(DatabaseSettings settings, TargetRole role, boolean keepsSchemas) {
        this.keepsSchemas = keepsSchemas;
        this.role = role;
        this.settings = settings;
        settings.tables().forEach((pattern, tables) -> entries.put(TablePattern.parse(pattern), tables));
    }

    /** The first matching entry says how many tables there are. Later ones that are no lists fill in its settings. */
    List<Placement> of(TableName source) {
        return entriesOf(source).stream()
                .filter(placement -> placement
                        .value(TableSettings::call)
                        .map(call -> call.run() != ProcedureSettings.Run.INSTEAD)
                        .orElse(true))
                .toList();
    }

    /** Where the versions of a dimension go. */
    Placement dimension(TableName source) {
        List<Placement> versions = of(source).stream()
                .filter(placement -> placement.mode() == DatabaseSettings.Mode.SCD2)
                .toList();
        if (versions.size() != 1) {
            throw DimensionColumns.wrong(
                    "'dimensions' names table " + source + ", which goes to " + versions.size()
                            + " tables in mode scd2",
                    "Write the source's name for the table, and give it one entry with 'mode: scd2' under this target's tables.");
        }
        return versions.get(0);
    }

    /** A call that several of the tables have, as from a later entry, is made once. */
    List<ProcedureSettings> calls(TableName source) {
        return entriesOf(source).stream()
                .flatMap(placement -> placement.value(TableSettings::call).stream())
                .distinct()
                .toList();
    }

    private List<Placement> entriesOf(TableName source) {
        List<List<TableSettings>> matching = entries.entrySet().stream()
                .filter(entry -> entry.getKey().matches(source))
                .map(Map.Entry::getValue)
                .toList();
        if (matching.isEmpty()) {
            return List.of(new Placement(source, settings, role, keepsSchemas, List.of()));
        }
        List<TableSettings> further = matching.stream()
                .skip(1)
                .filter(tables -> tables.size() == 1)
                .map(tables -> tables.get(0))
                .toList();
        return matching.get(0).stream()
                .filter(table -> !table.skip())
                .map(table -> new Placement(
                        source,
                        settings,
                        role,
                        keepsSchemas,
                        Stream.concat(Stream.of(table), further.stream()).toList()))
                .toList();
    }

    /** The settings whose change would leave the rows of the source's tables wrong. */
    Map<String, String> shaping(TableName source) {
        List<Placement> placements = of(source);
        Map<String, String> shaping = new TreeMap<>();
        shaping.put(
                Placement.NAME,
                placements.isEmpty()
                        ? "none, as it is skipped,"
                        : placements.stream()
                                .map(placement -> placement.name().toString())
                                .sorted()
                                .collect(Collectors.joining(", ")));
        for (Placement placement : placements) {
            String of = placements.size() == 1 ? "" : " of " + placement.name();
            placement.shaping().forEach((setting, value) -> shaping.put(setting + of, value));
        }
        return shaping;
    }

    /**
     * The entries that match no table, and their settings and column names that suit none.
     *
     * @param held whether a table is being delivered under these settings, so that its source may have dropped the column since
     */
    List<Problem> unmatched(List<Table> sources, Predicate<TableName> held) {
        List<Problem> problems = new ArrayList<>();
        entries.forEach((pattern, tables) -> {
            List<Table> matched = sources.stream()
                    .filter(table -> pattern.matches(table.name()))
                    .toList();
            if (matched.isEmpty() && !sources.isEmpty()) {
                problems.add(Problem.lasting(
                        TargetDefinition.UNMATCHED_CODE,
                        "'" + pattern + "' under the target's tables matches no table of the source",
                        "Write the source's name for the table, in its letter case, or remove the entry."));
            } else if (!matched.isEmpty()) {
                boolean fresh = matched.stream().map(Table::name).noneMatch(held);
                for (TableSettings table : tables) {
                    problems.addAll(unused(pattern, table, matched));
                    problems.addAll(fresh ? unknownColumns(table, matched) : List.of());
                    problems.addAll(unknown("track", table.track(), renamed(table, matched)));
                }
            }
        });
        for (DimensionSettings dimension : settings.dimensions()) {
            if (!sources.isEmpty()
                    && sources.stream().noneMatch(table -> table.name().equals(dimension.table()))) {
                problems.add(Problem.lasting(
                        TargetDefinition.UNMATCHED_CODE,
                        "'" + dimension.table() + "' under 'dimensions' is no table of the source",
                        "Write the source's name for the table, with its schema and in its letter case."));
            }
        }
        return problems;
    }

    private List<Problem> unknownColumns(TableSettings table, List<Table> sources) {
        TableSettings.ColumnChoice choice = table.columns();
        List<Problem> problems =
                new ArrayList<>(unknown("rename", table.rename().keySet(), sources));
        if (choice != null) {
            problems.addAll(unknown("keep", choice.keep(), sources));
            problems.addAll(unknown("drop", choice.drop(), sources));
        }
        problems.addAll(unknown("previous", table.previous().keySet(), renamed(table, sources)));
        return problems;
    }

    private List<Table> renamed(TableSettings table, List<Table> sources) {
        return sources.stream()
                .flatMap(source -> using(table, source).map(placement -> Projection.renamed(source, placement)))
                .toList();
    }

    private List<Problem> unused(TablePattern pattern, TableSettings table, List<Table> sources) {
        List<DatabaseSettings.Mode> modes = sources.stream()
                .flatMap(source -> using(table, source))
                .map(Placement::mode)
                .toList();
        return ModeSetting.ALL.stream()
                .filter(setting -> setting.in(table) != null
                        && !modes.isEmpty()
                        && modes.stream().noneMatch(setting::serves))
                .map(setting -> Problem.lasting(
                        "unused-setting",
                        "'" + setting.key() + "' under '" + pattern + "' has no effect in mode "
                                + modes.get(0).word(),
                        "Add 'mode: " + setting.served().get(0).word() + "' to the entry, or remove the setting."))
                .toList();
    }

    private Stream<Placement> using(TableSettings table, Table source) {
        return of(source.name()).stream()
                .filter(placement -> placement.entries().contains(table));
    }

    private static List<Problem> unknown(String setting, Collection<String> names, List<Table> tables) {
        return names.stream()
                .filter(name -> !tables.isEmpty()
                        && tables.stream()
                                .allMatch(table -> Names.find(table, name).isEmpty()))
                .map(name -> Names.missing(tables.get(0), name, setting))
                .toList();
    }
}
