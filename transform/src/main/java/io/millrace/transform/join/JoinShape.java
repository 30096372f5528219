package io.millrace.transform.join;

import static java.util.Objects.requireNonNull;

import io.millrace.expressions.Expression;
import io.millrace.expressions.Formula;
import io.millrace.expressions.Scope;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.stored.RowBytes;
import io.millrace.transform.database.Spelling;
import io.millrace.transform.memory.Keys;
import io.millrace.transform.projection.StepScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A join fitted to one shape of each of its tables. A joined row is a row of {@code from} and then what is taken. */
final class JoinShape {
    private final Table to;
    private final Table joined;
    private final int width;
    private final int[] matched;
    private final int[] taken;
    private final List<Column> partnerKey = new ArrayList<>();
    private final boolean respells;
    private final Row missing;
    private final RowBuilder builder = new RowBuilder();

    JoinShape(JoinSettings settings, Table from, Table to) {
        this.to = Keys.require(to, "a join");
        this.width = Keys.require(from, "a join").columns().size();
        Map<String, String> byPartners = new HashMap<>();
        settings.match().forEach((own, partners) -> byPartners.put(partners, own));
        if (byPartners.size() < settings.match().size() || !byPartners.keySet().equals(Set.copyOf(to.key()))) {
            throw misfit(
                    "'match' must name the key of " + to.name() + ", which is " + String.join(", ", to.key()),
                    "Correct it, or give that table another key in an earlier step, as in columns: {key: [code]}.");
        }
        this.matched = to.key().stream()
                .mapToInt(name -> field(from, requireNonNull(byPartners.get(name))))
                .toArray();
        to.key().forEach(name -> partnerKey.add(to.columns().get(to.indexOf(name))));
        this.respells = IntStream.range(0, matched.length)
                .anyMatch(part -> !spelledAlike(
                        from.columns().get(matched[part]).kind(),
                        partnerKey.get(part).kind()));
        this.taken = settings.take().stream().mapToInt(name -> field(to, name)).toArray();
        // Another kind of database has its own names for types.
        boolean alike = Objects.equals(from.dialect(), to.dialect());
        List<Column> columns = new ArrayList<>(from.columns());
        for (int field : taken) {
            Column column = to.columns().get(field);
            String name = settings.rename().getOrDefault(column.name(), column.name());
            if (columns.stream().anyMatch(other -> other.name().equals(name))) {
                throw misfit(
                        "the joined table would have two columns named " + name,
                        "Give one another name, as in rename: {" + column.name() + ": other_" + name + "}.");
            }
            columns.add(new Column(name, column.type(), true, alike ? column.nativeType() : null, null, null));
            String fallback = settings.missing().defaults().get(name);
            builder.add(fallback == null ? null : formula(to, column.name()).literal(fallback));
        }
        this.missing = builder.build();
        TableName into = settings.into();
        this.joined = new Table(
                into.schema().isEmpty() ? new TableName(from.name().schema(), into.name()) : into,
                columns,
                from.key(),
                from.dialect(),
                Stream.concat(from.userTypes().stream(), alike ? to.userTypes().stream() : Stream.empty())
                        .distinct()
                        .toList());
    }

    static ProblemException misfit(String cause, String fix) {
        return Problem.lasting("step-misfit", cause, fix).exception();
    }

    Table joined() {
        return joined;
    }

    List<Column> takenColumns() {
        return joined.columns().subList(width, joined.columns().size());
    }

    Row taken(Row partner) {
        return partner.project(taken);
    }

    /** The key of a row's partner; null if it can have none, or the row does not say. The row may be a joined one. */
    byte @Nullable [] partnerOf(Row row) {
        return spelled(row.project(matched));
    }

    /** The key under which a row of {@code to} is found; null if it cannot be. */
    byte @Nullable [] keyOfPartner(Row partner) {
        return spelled(to.keyOf(partner));
    }

    /** @param row a row of {@code from}, or a joined one */
    Row join(Row row, @Nullable Row fromPartner) {
        for (int field = 0; field < width; field++) {
            builder.add(row, field);
        }
        return builder.addAll(fromPartner == null ? missing : fromPartner).build();
    }

    private byte @Nullable [] spelled(Row key) {
        for (int part = 0; part < key.size(); part++) {
            if (key.isNull(part) || key.isAbsent(part)) {
                return null;
            }
        }
        return respells ? Spelling.asTypes(key, partnerKey).map(RowBytes::of).orElse(null) : RowBytes.of(key);
    }

    private static boolean spelledAlike(Kind one, Kind other) {
        Set<Kind> whole = Set.of(Kind.INT16, Kind.INT32, Kind.INT64);
        return (one == other && one != Kind.DECIMAL) || (whole.contains(one) && whole.contains(other));
    }

    private static int field(Table table, String name) {
        StepScope.sent(formula(table, name), table);
        return table.indexOf(name);
    }

    private static Formula formula(Table table, String column) {
        return Expression.column(column).bind(Scope.of(table));
    }
}
