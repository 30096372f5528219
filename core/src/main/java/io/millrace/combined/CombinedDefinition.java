package io.millrace.combined;

import io.millrace.config.Downstream;
import io.millrace.config.Rejected;
import io.millrace.config.Size;
import io.millrace.config.SourceDefinition;
import io.millrace.leg.Source;
import io.millrace.model.Change;
import io.millrace.model.Position;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Several configured sources that make one pipeline. */
public final class CombinedDefinition implements SourceDefinition {
    private final Map<String, SourceDefinition> parts;
    private final Map<String, Supplier<List<Table>>> sent;

    /**
     * @param parts by their names
     * @param sent the tables that other pipelines send to those that cannot list their own
     */
    public CombinedDefinition(Map<String, SourceDefinition> parts, Map<String, Supplier<List<Table>>> sent) {
        this.sent = Map.copyOf(sent);
        this.parts = new TreeMap<>(parts);
    }

    @Override
    public Source source() {
        return source(() -> 0);
    }

    @Override
    public Source source(Downstream targets) {
        List<Part> sources = new ArrayList<>();
        parts.forEach((name, part) -> sources.add(new Part(name, part, part.source(targets))));
        return new CombinedSource(sources);
    }

    @Override
    public boolean exact() {
        return parts.values().stream().allMatch(SourceDefinition::exact);
    }

    @Override
    public boolean canLoad() {
        return parts.values().stream().anyMatch(SourceDefinition::canLoad);
    }

    @Override
    public boolean canLoadAll() {
        return parts.values().stream().allMatch(SourceDefinition::canLoadAll);
    }

    @Override
    public boolean loadsNewTargets() {
        return parts.values().stream().anyMatch(SourceDefinition::loadsNewTargets);
    }

    @Override
    public List<Problem> obstaclesToStartingAnew() {
        return problems(SourceDefinition::obstaclesToStartingAnew);
    }

    @Override
    public List<Table> tables() {
        Owners owners = new Owners();
        List<Table> tables = new ArrayList<>();
        parts.forEach((name, part) -> {
            List<Table> own = new ArrayList<>(part.tables());
            own.addAll(sent.getOrDefault(name, List::of).get());
            own.forEach(table -> owners.claim(table.name(), name));
            tables.addAll(own);
        });
        return tables;
    }

    @Override
    public List<Change> firstRows(Table table, int count) {
        return owner(table.name()).map(part -> part.firstRows(table, count)).orElse(List.of());
    }

    @Override
    public List<Problem> check() {
        return problems(SourceDefinition::check);
    }

    @Override
    public Function<TableName, List<Problem>> checkOldRows() {
        Map<TableName, List<Problem>> problems = new HashMap<>();
        parts.forEach((name, part) -> {
            Function<TableName, List<Problem>> own = part.checkOldRows();
            part.tables()
                    .forEach(table -> problems.put(
                            table.name(),
                            own.apply(table.name()).stream()
                                    .map(problem -> Part.place(problem, name))
                                    .toList()));
        });
        return table -> problems.getOrDefault(table, List.of());
    }

    @Override
    public List<Problem> advise() {
        return problems(SourceDefinition::advise);
    }

    @Override
    public List<String> plan() {
        return parts.values().stream().flatMap(part -> part.plan().stream()).toList();
    }

    @Override
    public Optional<Size> retainedLog() {
        return parts.values().stream()
                .flatMap(part -> part.retainedLog().stream())
                .reduce((one, other) -> new Size(one.bytes() + other.bytes()));
    }

    @Override
    public List<Rejected> rejected() {
        List<Rejected> all = new ArrayList<>();
        parts.forEach((name, part) -> part.rejected()
                .forEach(own -> all.add(new Rejected(
                        name + ":" + own.id(),
                        own.file(),
                        own.extent(),
                        own.epochMillis(),
                        own.place(),
                        own.report()))));
        return all;
    }

    @Override
    public void replayRejected(String id, boolean confirmDeletes) {
        String[] halves = id.split(":", 2);
        SourceDefinition part = halves.length == 2 ? parts.get(halves[0]) : null;
        if (part == null) {
            throw Problem.lasting("not-rejected", "no source has rejected " + id, "List the rejected files again.")
                    .exception();
        }
        part.replayRejected(halves[1], confirmDeletes);
    }

    @Override
    public Map<String, String> shaping() {
        Map<String, String> shaping =
                new HashMap<>(Map.of("sources", parts.keySet().toString()));
        parts.forEach((name, part) -> part.shaping().forEach((key, value) -> shaping.put(name + "'s " + key, value)));
        return shaping;
    }

    @Override
    public String describe() {
        return parts.values().stream().map(SourceDefinition::describe).collect(Collectors.joining(" and "));
    }

    @Override
    public String describe(Position position) {
        List<String> places = new ArrayList<>();
        CombinedPosition.of(position).sources().forEach((name, standing) -> {
            SourceDefinition part = parts.get(name);
            if (part != null && standing.position() != null) {
                places.add(name + ": " + part.describe(new Position(standing.position())));
            }
        });
        return String.join("; ", places);
    }

    @Override
    public List<String> remove() {
        return parts.values().stream().flatMap(part -> part.remove().stream()).toList();
    }

    private Optional<SourceDefinition> owner(TableName table) {
        return parts.values().stream()
                .filter(part -> part.tables().stream().map(Table::name).anyMatch(table::equals))
                .findFirst();
    }

    private List<Problem> problems(Function<SourceDefinition, List<Problem>> question) {
        List<Problem> problems = new ArrayList<>();
        parts.forEach((name, part) -> question.apply(part).forEach(problem -> problems.add(Part.place(problem, name))));
        return problems;
    }
}
