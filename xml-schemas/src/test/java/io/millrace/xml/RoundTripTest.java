package io.millrace.xml;

import static io.millrace.xml.Samples.ENVELOPE;
import static io.millrace.xml.Samples.ORDERS;
import static io.millrace.xml.Samples.TIME;
import static io.millrace.xml.Samples.note;
import static io.millrace.xml.Samples.transaction;
import static io.millrace.xml.Samples.validate;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.Audience;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Entry;
import io.millrace.model.Kind;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.LoadScope;
import io.millrace.model.Reason;
import io.millrace.model.Reshape;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.StreamStart;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.model.UserType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;

class RoundTripTest {
    private static final List<String> PIECES = List.of(
            "a", " ", "\t", "\n", "\r", "\r\n", "\0", "\u001f", "\u007f", "\u0085", "\u2028", "\ufffe", "\uffff",
            "\ufffd", "é", "€", "😀", "]]>", "<", "&", "&amp;", "\"", "'", ".", "_", "_x0041", "_x005F_", "$1", "\\N");

    @Property(tries = 300, seed = "1")
    void anyMessageIsValidAndReadsBackEqual(@ForAll long seed, @ForAll boolean named) throws Exception {
        Random random = new Random(seed);
        List<Table> tables = Stream.generate(() -> table(random)).limit(3).toList();
        List<Entry> entries = Stream.generate(() -> entry(random, tables))
                .limit(random.nextInt(8))
                .toList();
        Envelope envelope = new Envelope(
                text(random),
                text(random),
                random.nextLong(Long.MAX_VALUE),
                random.nextBoolean() ? time(random) : null,
                maybe(random),
                random.nextBoolean());

        byte[] xml = (named ? ChangesWriter.named() : ChangesWriter.compact()).write(envelope, entries);

        validate(xml);
        assertThat(new ChangesReader().read(xml)).isEqualTo(new ChangesMessage(envelope, entries));
    }

    @Property(tries = 500, seed = "2")
    void bytesThatAreNotUtf8Survive(@ForAll byte[] value) throws Exception {
        Row row = new RowBuilder().add("1").add(value, 0, value.length).build();
        List<Entry> entries = List.of(transaction(new Change.Insert(ORDERS, row)));

        byte[] xml = ChangesWriter.compact().write(ENVELOPE, entries);

        validate(xml);
        assertThat(new ChangesReader().read(xml).entries()).isEqualTo(entries);
    }

    @Property(tries = 100, seed = "3")
    void splitTransactionKeepsWithinLimitsAndLosesNothing(@ForAll long seed) {
        Random random = new Random(seed);
        Transaction whole = transaction(Stream.generate(() -> note(text(random)))
                .limit(random.nextInt(1, 80))
                .toArray(Change[]::new));
        ChangesWriter writer = ChangesWriter.compact();
        int from = 0;
        while (from < whole.changes().size()) {
            writer.clear();
            int added = writer.addSome(whole.slice(from, whole.changes().size()), 0, 1000, 10);

            assertThat(added).isBetween(1, 10);
            assertThat(writer.size()).isLessThan(1050);
            assertThat(new ChangesReader().read(writer.message(ENVELOPE)).entries())
                    .containsExactly(whole.slice(from, from + added));
            from += added;
        }
    }

    private static List<LoadScope> scopes(Random random, List<Table> tables) {
        boolean byKey = random.nextBoolean();
        return tables.stream()
                .limit(1)
                .filter(first -> tables.stream()
                                        .filter(table -> table.name().equals(first.name()))
                                        .count()
                                == 1
                        && random.nextBoolean())
                .map(table -> new LoadScope(
                        table.name().toString(),
                        List.of(text(random)),
                        List.of(text(random)),
                        byKey ? null : text(random),
                        byKey ? List.of(List.of(text(random)), List.of(text(random))) : List.of()))
                .toList();
    }

    private static Entry entry(Random random, List<Table> tables) {
        Reason reason = pick(random, List.of(Reason.values()));
        return switch (random.nextInt(8)) {
            case 0 -> new StreamStart(text(random), reason, Audience.EVERYONE);
            case 1 -> new LoadBegin(text(random), reason, tables, Audience.EVERYONE, scopes(random, tables));
            case 2 -> new LoadEnd(List.of(pick(random, tables).name()), Audience.EVERYONE);
            case 3 -> new Reshape(pick(random, tables), Audience.EVERYONE);
            default ->
                new Transaction(
                        text(random),
                        time(random),
                        text(random),
                        random.nextInt(3),
                        random.nextBoolean(),
                        Stream.generate(() -> change(random, pick(random, tables)))
                                .limit(random.nextInt(5))
                                .toList(),
                        Audience.EVERYONE);
        };
    }

    private static Change change(Random random, Table table) {
        return switch (random.nextInt(5)) {
            case 0 -> new Change.Load(table, row(random, table));
            case 1 -> new Change.Insert(table, row(random, table));
            case 2 -> new Change.Update(table, random.nextBoolean() ? row(random, table) : null, row(random, table));
            case 3 -> new Change.Delete(table, row(random, table));
            default -> new Change.Truncate(table);
        };
    }

    private static Row row(Random random, Table table) {
        RowBuilder row = new RowBuilder();
        while (row.size() < table.columns().size()) {
            if (random.nextInt(6) == 0) {
                row.addAbsent();
            } else {
                row.add(maybe(random));
            }
        }
        return row.build();
    }

    private static Table table(Random random) {
        List<Column> columns = IntStream.range(0, random.nextInt(6))
                .mapToObj(index -> new Column(
                        text(random) + "#" + index,
                        new ColumnType(
                                pick(random, List.of(Kind.values())),
                                random.nextBoolean() ? random.nextInt(40) : null,
                                random.nextBoolean() ? random.nextInt(-5, 5) : null),
                        random.nextBoolean(),
                        maybe(random),
                        maybe(random),
                        maybe(random)))
                .toList();
        List<String> names = new ArrayList<>(columns.stream().map(Column::name).toList());
        Collections.shuffle(names, random);
        return new Table(
                random.nextBoolean() ? ORDERS.name() : new TableName(text(random), "t" + text(random)),
                columns,
                names.subList(0, random.nextInt(names.size() + 1)),
                maybe(random),
                random.nextBoolean() ? List.of() : List.of(new UserType(text(random), text(random))));
    }

    private static Instant time(Random random) {
        return Instant.ofEpochSecond(
                TIME.getEpochSecond() * random.nextInt(-1, 2),
                pick(random, List.of(0, 1, 5000, 120_000_000, 999_999_999)));
    }

    private static @Nullable String maybe(Random random) {
        return random.nextInt(4) == 0 ? null : text(random);
    }

    private static String text(Random random) {
        return Stream.generate(() -> pick(random, PIECES))
                .limit(random.nextInt(5))
                .collect(Collectors.joining());
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
