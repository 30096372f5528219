package io.millrace.configfile;

import io.millrace.config.Origin;
import io.millrace.config.Setting;
import io.millrace.config.TwoWay;
import io.millrace.configfile.binding.Binder;
import io.millrace.configfile.yaml.Place;
import io.millrace.configfile.yaml.Value;
import io.millrace.model.TableName;
import io.millrace.model.TablePattern;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry under {@code pipelines} that stands for two, one in each direction between two databases. */
record TwoWayEntry(
        @Setting("Keeps tables equal in two databases that are both written.")
        Pair twoWay,

        @Setting("Which row stands when both sides have changed it. Left out: that of load-from.") @Nullable
        Rule conflicts) {
    static final String KEY = "two-way";

    record Pair(
            @Setting(value = "The two connections.", nonEmpty = true)
            List<String> between,

            @Setting(value = "The tables, which both sides must have.", nonEmpty = true)
            List<TablePattern> tables,

            @Setting("Tables to leave out of those.") List<TablePattern> exclude,

            @Setting("The tables' schema on each side, by connection, if the two differ.")
            Map<String, String> schemas,

            @Setting("The side whose rows fill the other at first.")
            String loadFrom,

            @Setting(
                    value = "initial refuses rows that the other side already holds; replace removes them.",
                    orElse = "initial")
            Load load) {
        Pair {
            if (between.size() != 2 || between.get(0).equals(between.get(1))) {
                throw new IllegalArgumentException("'between' takes two different connections, as in [front, back]");
            }
            requireSide("load-from", loadFrom, between);
            if (!schemas.isEmpty() && !schemas.keySet().equals(Set.copyOf(between))) {
                throw new IllegalArgumentException(
                        "'schemas' takes one schema for each of " + String.join(" and ", between));
            }
            if (!schemas.isEmpty()
                    && Stream.concat(tables.stream(), exclude.stream())
                            .anyMatch(table ->
                                    !TableName.parse(table.toString()).schema().isEmpty())) {
                throw new IllegalArgumentException("with 'schemas', write the tables without a schema");
            }
        }
    }

    enum Load {
        INITIAL,
        REPLACE
    }

    record Rule(
            @Setting("This connection's row wins.") @Nullable
            String winner,

            @Setting("The row with the larger value in this column wins.") @Nullable
            String largest,

            @Setting("The row with the smaller value in this column wins.") @Nullable
            String smallest,

            @Setting("Columns of numbers in which clashing updates both count: each adds its difference.")
            List<String> add,

            @Setting("The table, on each side, that records settled conflicts. Left out: millrace_conflict.") @Nullable
            String log) {
        Rule {
            if (Stream.of(winner, largest, smallest).filter(Objects::nonNull).count() > 1) {
                throw new IllegalArgumentException("write only one of 'winner', 'largest' and 'smallest'");
            }
        }
    }

    /** One direction, with the keys that a user would write for it. */
    record Direction(Origin origin, Value.Keys source, Map<String, Value> targets) {}

    TwoWayEntry {
        if (conflicts != null && conflicts.winner() != null) {
            requireSide("winner", conflicts.winner(), twoWay.between());
        }
        if (conflicts != null
                && conflicts.log() != null
                && !twoWay.schemas().isEmpty()
                && !TableName.parse(conflicts.log()).schema().isEmpty()) {
            throw new IllegalArgumentException("with 'schemas', write 'log' without a schema");
        }
    }

    List<Direction> directions(String entry, Place place) {
        String first = twoWay.loadFrom();
        String second = twoWay.between().get(1 - twoWay.between().indexOf(first));
        return List.of(direction(entry, first, second, place), direction(entry, second, first, place));
    }

    private Direction direction(String entry, String from, String to, Place place) {
        boolean loads = from.equals(twoWay.loadFrom());
        boolean targetWins =
                to.equals(conflicts == null || conflicts.winner() == null ? twoWay.loadFrom() : conflicts.winner());
        Map<String, Value> source = texts(
                place, Map.of(Binder.TYPE, "log", SourceEntries.CONNECTION, from, "start", loads ? "load" : "now"));
        source.put("tables", patterns(twoWay.tables(), from, place));
        // Each side's record of conflicts is its own.
        Stream<TablePattern> log =
                Stream.ofNullable(conflicts == null ? null : conflicts.log()).map(TablePattern::parse);
        source.put(
                "exclude",
                patterns(Stream.concat(twoWay.exclude().stream(), log).toList(), from, place));
        String load = loads ? twoWay.load().name().toLowerCase(Locale.ROOT) : "none";
        Map<String, Value> target =
                texts(place, Map.of(Binder.TYPE, "database", SourceEntries.CONNECTION, to, "load", load));
        target.put("conflicts", rule(targetWins, place));
        schema(to).ifPresent(schema -> target.put("schema", Value.Text.of(place, schema)));
        // A load can overwrite a row of the side that it fills, so that side's rows never decide, whoever wins.
        TwoWay pairing = new TwoWay(new Origin(entry, to, true).pipeline(), !loads);
        return new Direction(
                new Origin(entry, from, true, pairing),
                new Value.Keys(place, source),
                Map.of(to, new Value.Keys(place, target)));
    }

    private Value rule(boolean targetWins, Place place) {
        Rule given = conflicts == null ? new Rule(null, null, null, List.of(), null) : conflicts;
        String present = targetWins ? "ignore" : "overwrite";
        Map<String, String> choice = given.largest() != null
                ? Map.of("largest", given.largest())
                : given.smallest() != null
                        ? Map.of("smallest", given.smallest())
                        : Map.of(
                                "row-exists",
                                present,
                                "row-differs",
                                present,
                                "row-missing",
                                targetWins ? "ignore" : "insert");
        Map<String, Value> rule = texts(place, choice);
        rule.put(
                "add",
                new Value.Items(
                        place,
                        given.add().stream()
                                .<Value>map(name -> Value.Text.of(place, name))
                                .toList()));
        if (given.log() != null) {
            rule.put("log", Value.Text.of(place, given.log()));
        }
        return new Value.Keys(place, rule);
    }

    private Value patterns(List<TablePattern> patterns, String side, Place place) {
        return new Value.Items(
                place,
                patterns.stream()
                        .map(TablePattern::toString)
                        .map(pattern -> schema(side)
                                .map(schema -> new TableName(
                                                schema, TableName.parse(pattern).name())
                                        .toString())
                                .orElse(pattern))
                        .<Value>map(pattern -> Value.Text.of(place, pattern))
                        .toList());
    }

    private Optional<String> schema(String side) {
        return Optional.ofNullable(twoWay.schemas().get(side));
    }

    private static Map<String, Value> texts(Place place, Map<String, String> written) {
        Map<String, Value> texts = new TreeMap<>();
        written.forEach((key, text) -> texts.put(key, Value.Text.of(place, text)));
        return texts;
    }

    private static void requireSide(String key, String side, List<String> between) {
        if (!between.contains(side)) {
            throw new IllegalArgumentException(
                    "'" + key + "' is '" + side + "'; write " + String.join(" or ", between));
        }
    }
}
