package io.millrace.transform;

import static io.millrace.contracts.Changes.ABSENT;
import static io.millrace.contracts.Changes.delete;
import static io.millrace.contracts.Changes.insert;
import static io.millrace.contracts.Changes.load;
import static io.millrace.contracts.Changes.row;
import static io.millrace.contracts.Changes.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.config.OnError;
import io.millrace.contracts.Changes;
import io.millrace.contracts.MemoryState;
import io.millrace.leg.Bookmark;
import io.millrace.leg.KeptSink;
import io.millrace.leg.Sink;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Entry;
import io.millrace.model.Kind;
import io.millrace.model.Reason;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.parking.ParkedOrder;
import io.millrace.problem.ProblemException;
import io.millrace.step.Fidelity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StepsTest {
    private static final Table PEOPLE = Changes.table("people", "id int32", "age int32", "ssn text");
    private static final Table PETS = Changes.table("pets", "id int32", "SSN text");

    @TempDir
    Path directory;

    private Rig rig(String steps) throws IOException {
        return new Rig(directory, true, "steps: [" + steps + "]", PEOPLE, PETS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            {filtre: x} # filter
            {filter: "row.age = 1"} # is not an expression
            {filter: "row.age > 1", mask: {ssn: erase}} # an item of its own
            {mask: {ssn: erase}, sources: [east]} # 'east' is not known
            {mask: {ssn: hash}} # MASK_KEY
            {rename: {a: b}, when: "true"} # takes no 'when'
            {cleanse: {ssn: {replace: "a", with: "$1"}}} # no group 1
            {mask: {ssn: erase}}, {complete: {from: source}} # before it
            {lookup: {file: a.csv, with: {a: row.age}}} # 'missing' is missing
            {lookup: {file: a.csv, with: {a: row.age}, missing: park}}, {mask: {ssn: erase}} # would park rows on disk
            {lookup: {connection: shop, sql: "select ':a', :b", with: {a: row.age}, missing: stop}} # has :b
            """)
    void refusesAWrongStepAtItsLine(String steps, String message) {
        assertThatThrownBy(() -> rig(steps)).hasMessageContainingAll("millrace.yaml:5", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            {filter: "row.age > 'x'"} # is given int64 and text
            {filter: "row.age > 1"} # reads the old age: only the key
            {filter: "row.age > 1", tables: [pets]} # pets has no column age
            {derive: {x: "changed('age')"}} # reads the old age
            {mask: {snn: erase}} # no table has a column snn
            {mask: {ssn: erase}, tables: [peple]} # no table matches peple
            {mask: {id: {keep-last: 1}}} # would make different rows alike
            {columns: {drop: [id]}} # part of its key
            {columns: {keep: [id, age]}} # there is no column age
            {rename: {age: ssn}} # two columns named ssn
            {default: {age: old}} # 'old' does not suit
            {lookup: {connection: shop, table: none, with: {a: row.age}, missing: stop}} # no table
            """)
    void checkFindsWhatDoesNotFitTheTables(String steps, String message) throws IOException {
        assertThat(rig(steps).check()).contains("millrace.yaml:5", message);
    }

    @Test
    void showsNoSecretOfAnExpression() throws IOException {
        assertThat(rig("{derive: {x: \"row.age + '${KEY}'\"}}").check())
                .contains("${KEY}")
                .doesNotContain("sixteen");
    }

    @Test
    void rowThatMovesInOrOutBecomesAnInsertOrADelete() throws IOException {
        assertThat(rig("{filter: row.age >= 18}")
                        .pass(
                                update(PEOPLE, row("1", "17", "a"), row("1", "18", ABSENT)),
                                update(PEOPLE, row("1", "18", "a"), row("1", null, "b")),
                                delete(PEOPLE, "1", null, "b"),
                                insert(PETS, "2", "c")))
                .containsExactly("insert ('1', '18', 'a')", "delete ('1', '18', 'a')", "insert ('2', 'c')");
    }

    @Test
    void filterStopsRatherThanGuessesAtAnOldValue() {
        assertThatThrownBy(() -> rig("{filter: row.age >= 18}").pass(update(PEOPLE, "1", "17", "a")))
                .hasMessageContainingAll("value-not-sent", "age", "id=1");
    }

    @Test
    void filterOfOperationsCountsLoadedRowsAsInsertsAndMakesTheTargetUpsert() throws IOException {
        for (String filter : List.of("{operations: [insert]}", "\"change.op == 'insert'\"")) {
            Rig rig = rig("{filter: " + filter + "}");
            assertThat(rig.pass(load(PETS, "1", "a"), delete(PETS, "1", ABSENT), insert(PETS, "1", "b")))
                    .containsExactly("load ('1', 'a')", "insert ('1', 'b')");
            assertThat(rig.steps().fidelity(Fidelity.EXACT)).isEqualTo(Fidelity.UPSERT);
        }
    }

    @Test
    void derivedColumnIsAbsentOnlyIfAllThatItReadsIsUnchanged() throws IOException {
        assertThat(rig("{derive: {x: \"concat(row.id, row.ssn)\"}, tables: [people]}")
                        .pass(update(PEOPLE, "1", "2", ABSENT)))
                .containsExactly("update ('1', '2', ABSENT, ABSENT)");
        assertThatThrownBy(
                        () -> rig("{derive: {x: \"concat(row.age, row.ssn)\"}}").pass(update(PEOPLE, "1", "2", ABSENT)))
                .hasMessageContainingAll("value-not-sent", "needs ssn");
    }

    @Test
    void hasNeverTakesAnAbsentFieldForNull() throws IOException {
        assertThat(rig("{derive: {x: has(row.ssn)}}").pass(update(PEOPLE, "1", "2", ABSENT)))
                .containsExactly("update ('1', '2', ABSENT, ABSENT)");
        Files.writeString(directory.resolve("ages.csv"), "age,band\n1,baby\n");
        assertThat(rig("{lookup: {file: ages.csv, with: {age: row.age}, missing: nulls}}, {filter: has(row.band)}")
                        .pass(delete(PEOPLE, "1", "1", "a")))
                .containsExactly("delete ('1', '1', 'a', ABSENT)");
    }

    @Test
    void rowThatMayHaveLeftAConditionDoesNotKeepItsComputedValue() throws IOException {
        String mask = "{mask: {ssn: redact}, tables: [people], when: row.%s < 18}";
        assertThatThrownBy(() -> rig(mask.formatted("age")).pass(update(PEOPLE, "1", "18", ABSENT)))
                .hasMessageContainingAll("value-not-sent", "needs ssn");
        assertThat(rig(mask.formatted("id")).pass(update(PEOPLE, "20", "18", ABSENT)))
                .containsExactly("update ('20', '18', ABSENT)");
    }

    @Test
    void maskedColumnThatIsRenamedWhileAnotherIsDroppedDoesNotPass() throws IOException {
        Rig rig = rig("{mask: {ssn: erase}}");
        rig.pass(insert(PEOPLE, "1", "2", "a"));
        assertThatThrownBy(() -> rig.pass(insert(Changes.table("people", "id int32", "tax_id text"), "2", "b")))
                .hasMessageContaining("may have been renamed");
    }

    @Test
    void tablesThatAskTheSameShareOneCache() throws IOException {
        Path ids = Files.writeString(directory.resolve("ids.csv"), "id,band\n1,first\n");
        Rig rig = rig("{lookup: {file: ids.csv, with: {id: row.id}, cache: 1h, missing: stop}}");
        rig.pass(insert(PEOPLE, "1", "7", "a"));
        Files.writeString(ids, "id,band\n1,changed\n");
        assertThat(rig.pass(insert(PETS, "1", "a"))).containsExactly("insert ('1', 'a', 'first')");
    }

    @Test
    void replayFindsWhatWasAddedDespiteTheCache() throws IOException {
        Files.writeString(directory.resolve("ages.csv"), "age,band\n1,baby\n");
        Rig rig = rig("{lookup: {file: ages.csv, with: {age: row.age}, cache: 1h, missing: park}}");
        assertThat(rig.pass(insert(PEOPLE, "1", "7", "a"))).isEmpty();
        Files.writeString(directory.resolve("ages.csv"), "age,band\n1,baby\n7,child\n");
        rig.sink().attend(new ParkedOrder(ParkedOrder.Action.REPLAY, Set.of(), 10), Bookmark.at("0"));
        assertThat(rig.since(0)).containsExactly("insert ('1', '7', 'a', 'child')");
    }

    @Test
    void laterStepsCatchUpAfterATransactionIsParkedPartWay() throws IOException {
        Files.writeString(directory.resolve("ages.csv"), "age,band\n1,baby\n");
        Rig rig = rig("{lookup: {file: ages.csv, with: {age: row.age}, missing: park}}, {derive: {x: row.age + 1}}");
        List<Instant> told = new ArrayList<>();
        Sink last = new Sink() {
            @Override
            public Optional<Bookmark> open() {
                return Optional.empty();
            }

            @Override
            public void commit(List<Entry> entries, Bookmark bookmark, @Nullable Instant caughtUpTo) {
                Optional.ofNullable(caughtUpTo).ifPresent(told::add);
            }

            @Override
            public void close() {}
        };
        try (KeptSink sink = new KeptSink(
                rig.steps().before(last, () -> List.of(PEOPLE)), new MemoryState().keeping(OnError.STOP))) {
            sink.open();
            Transaction large = Changes.transaction(insert(PEOPLE, "1", "1", "a"), insert(PEOPLE, "2", "7", "b"));
            sink.commit(List.of(large.slice(0, 1)), Bookmark.at("1"), Instant.MIN);
            sink.commit(List.of(large.slice(1, 2)), Bookmark.at("2"), null);
            sink.commit(List.of(), Bookmark.at("2"), Instant.EPOCH);
        }
        assertThat(told).containsExactly(Instant.EPOCH);
    }

    @Test
    void masksBothImagesInAnyLetterCaseWithAStandardHash() throws IOException {
        // RFC 4231, test case 1.
        String hash = "b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7";
        Rig rig = rig("{mask: {ssn: hash}, key: \"" + "\\v".repeat(20) + "\"}");
        assertThat(rig.pass(update(PETS, row("1", "Hi There"), row("1", null))))
                .containsExactly("update ('1', '" + hash + "') ('1', NULL)");
        assertThat(rig("{mask: {ssn: {keep-last: 4}}}").pass(insert(PETS, "1", "1234"), insert(PETS, "2", "😀12345")))
                .containsExactly("insert ('1', '****')", "insert ('2', '**2345')");
    }

    @Test
    void stopsRatherThanLetsAMisspeltOrRenamedColumnPassUnmasked() throws IOException {
        assertThatThrownBy(() -> rig("{mask: {snn: erase}}").pass(insert(PETS, "1", "a")))
                .hasMessageContaining("snn");
        Rig rig = rig("{mask: {ssn: erase}}");
        rig.pass(insert(PETS, "1", "a"), insert(PEOPLE, "1", "2", "a"));
        rig.reopen();
        assertThatThrownBy(() -> rig.pass(insert(Changes.table("pets", "id int32", "tax_id text"), "2", "b")))
                .hasMessageContaining("may have been renamed");
        rig.reopen();
        assertThat(rig.pass(insert(Changes.table("people", "id int32", "age int32"), "2", "3")))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mask: {ssn: erase}",
                "columns: {drop: [ssn]}",
                "columns: {keep: [id, age]}",
                "rename: {ssn: secret}"
            })
    void stopsRatherThanLetsARenamedTablePassUnconcealed(String step) throws IOException {
        Table same = Changes.table("persons", "id int32", "age int32", "ssn text");
        Table wider = Changes.table("persons", "id int32", "age int64", "ssn text", "note text");
        Table respelt = Changes.table("persons", "id int32", "age int32", "tax_id text");
        Table both = Changes.table("persons", "id int32", "age int64", "tax_id text", "note text");
        Rig rig = rig(
                "{" + step + ", tables: [people]}" + (step.startsWith("rename") ? ", {mask: {secret: erase}}" : ""));
        rig.pass(insert(PETS, "1", "a"));
        for (List<Table> tables : Stream.of(same, wider, respelt, both)
                .flatMap(renamed -> Stream.of(List.of(renamed), List.of(renamed, PEOPLE)))
                .toList()) {
            rig.sourceNowHas(tables.toArray(Table[]::new));
            rig.reopen();
            assertThatThrownBy(() -> rig.commit(List.of(Changes.begin(Reason.INITIAL, tables.get(0))), 1))
                    .hasMessageContainingAll("table-renamed", "public.persons", "public.people");
        }
        assertThat(rig.store.entries()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mask: {ssn: erase}",
                "mask: {ssn: erase}, tables: ['p*']",
                "columns: {drop: [ssn, age]}",
                "columns: {keep: [id]}, tables: ['p*']"
            })
    void stopsAtANewcomerThatResemblesNothingOnceAConcealedTableIsGone(String step) throws IOException {
        Table people = inDatabase(PEOPLE);
        Table plain = inDatabase(Changes.table("plain", "id int32", "ssn text"));
        Table notes = inDatabase(Changes.table("notes", "id int32"));
        Table grown = inDatabase(Changes.table("notes", "id int32", "done boolean"));
        Table unlike = inDatabase(Changes.table("staff", "no int64", "born date", "paid boolean", "tax_id text"));
        Rig rig = rig("{" + step + "}");
        rig.sourceNowHas(people, plain, notes);
        rig.pass(insert(people, "1", "2", "a"));

        rig.sourceNowHas(plain, grown, unlike);
        rig.reopen();

        assertThat(rig.pass(insert(grown, "1", "true"), insert(plain, "1", "a")))
                .hasSize(2);
        assertThatThrownBy(() -> rig.pass(insert(unlike, "1", null, "true", "a")))
                .hasMessageContainingAll("table-renamed", "public.staff", "public.people");
    }

    @Test
    void stopsAtANewcomerOnceATableThatGainedAMaskedColumnIsGone() throws IOException {
        Table people = inDatabase(PEOPLE);
        Table notes = inDatabase(Changes.table("notes", "id int32"));
        Table grown = inDatabase(Changes.table("notes", "id int32", "ssn text"));
        Table renamed = inDatabase(Changes.table("memos", "id int32", "tax_id text"));
        Rig rig = rig("{mask: {ssn: erase}}");
        rig.sourceNowHas(people, notes);
        rig.pass(insert(people, "1", "2", "a"));
        rig.sourceNowHas(people, grown);
        rig.pass(insert(grown, "1", "a"));

        rig.sourceNowHas(people, renamed);

        assertThatThrownBy(() -> rig.pass(insert(renamed, "2", "a")))
                .hasMessageContainingAll("table-renamed", "public.memos", "public.notes");
    }

    @Test
    void maskFollowsAPlainRenamingAndLaterTablesPass() throws IOException {
        Table people = inDatabase(PEOPLE);
        Table persons = inDatabase(Changes.table("persons", "id int32", "age int32", "ssn text"));
        Table fresh = inDatabase(Changes.table("fresh", "id int32", "title text"));
        Rig rig = rig("{mask: {ssn: erase}}");
        rig.sourceNowHas(people);
        rig.pass(insert(people, "1", "2", "a"));

        rig.sourceNowHas(persons);
        assertThat(rig.pass(insert(persons, "2", "2", "a"))).containsExactly("insert ('2', '2', NULL)");
        rig.sourceNowHas(persons, fresh);
        assertThat(rig.pass(insert(fresh, "1", "a"))).hasSize(1);
    }

    private static Table inDatabase(Table table) {
        return new Table(table.name(), table.columns(), table.key(), "postgresql", List.of());
    }

    @Test
    void renamedTableIsCaughtInALogWhoseTablesCannotBeListed() throws IOException {
        Table moved = new Table(new TableName("old", "persons"), PEOPLE.columns(), PEOPLE.key(), "mysql", List.of());
        Rig rig = rig("{mask: {ssn: erase}, tables: [people]}");
        rig.sourceNowHas();
        assertThat(rig.pass(insert(PEOPLE, "1", "2", "a"), insert(PETS, "1", "a")))
                .hasSize(2);
        assertThatThrownBy(() -> rig.pass(insert(moved, "2", "2", "b"))).hasMessageContaining("table-renamed");
    }

    @Test
    void tablesThatAreMerelyNewOrWereNeverCoveredPass() throws IOException {
        Table twin = Changes.table("twin", "id int32", "age int32", "ssn text");
        Table grown = Changes.table("twin", "id int32", "age int32", "ssn text", "note text");
        Table fresh = Changes.table("fresh", "id int32", "title text", "note text");
        Table plain = Changes.table("plain", "id int32");
        Rig rig = rig("{mask: {ssn: erase}, tables: [people]}");
        rig.sourceNowHas(PEOPLE, PETS, twin);
        rig.pass(insert(PEOPLE, "1", "2", "a"));
        rig.sourceNowHas(PEOPLE, PETS, twin, fresh);
        assertThat(rig.pass(insert(twin, "1", "2", "a"), insert(fresh, "1", "a", "b")))
                .hasSize(2);
        assertThat(rig.pass(insert(grown, "2", "2", "a", "b"))).hasSize(1);
        rig.sourceNowHas(PETS, grown, fresh, plain);
        rig.reopen();
        assertThat(rig.pass(insert(PETS, "1", "a"), insert(fresh, "2", "a", "b"), insert(plain, "1")))
                .hasSize(3);
    }

    @Test
    void refusesADedupeOfWhatThePipelineLaterConceals() throws IOException {
        String dedupe = "{dedupe: {match: {ssn: exact}, into: g}}, ";
        for (String later : List.of(
                "{mask: {ssn: erase}}",
                "{columns: {keep: [id, g]}, tables: [people]}",
                "{rename: {ssn: n}}, {columns: {drop: [age]}}, {mask: {n: redact}}")) {
            Rig rig = rig(dedupe + later);
            assertThat(rig.check()).contains("millrace.yaml:5", "would give away ssn");
            assertThatThrownBy(() -> rig.pass(insert(PEOPLE, "1", "2", "a"))).hasMessageContaining("would give away");
        }
        assertThat(rig(dedupe + "{mask: {age: erase}}").check()).isEmpty();
        assertThat(rig("{mask: {ssn: hash}, key: \"${KEY}\"}, " + dedupe + "{columns: {drop: [ssn]}}")
                        .check())
                .isEmpty();
    }

    @Test
    void updateThatOvertakesItsReloadedRowIsNotFilledWithStaleValues() throws IOException {
        Rig rig =
                new Rig(directory, true, "targets: {dw: {TARGET, steps: [{complete: {from: target}}]}}", PEOPLE, PETS);
        rig.pass(insert(PEOPLE, "1", "2", "stale"), insert(PETS, "1", "kept"));
        rig.commit(List.of(Changes.begin(Reason.REFRESH, PEOPLE)), 1);
        assertThat(rig.pass(
                        update(PEOPLE, "1", "3", ABSENT),
                        load(PEOPLE, "1", "3", "new"),
                        update(PEOPLE, "1", "4", ABSENT),
                        update(PETS, "1", ABSENT)))
                .noneMatch(line -> line.contains("stale"))
                .endsWith("update ('1', '3', 'new') ('1', '4', 'new')", "update ('1', 'kept') ('1', 'kept')");
    }

    @ParameterizedTest
    @ValueSource(strings = {"row.age >= 18", "row.age >= 18 && changed('age')"})
    void filterGoesOnWhenChangesOvertakeTheFirstLoad(String condition) throws Exception {
        String steps = "[{complete: {from: target}}, {filter: \"" + condition + "\"}]";
        Rig rig = new Rig(directory, true, "targets: {dw: {TARGET, steps: " + steps + "}}", PEOPLE);
        rig.commit(List.of(Changes.begin(Reason.INITIAL, PEOPLE)), 1);
        rig.pass(
                update(PEOPLE, "1", "21", "a"),
                update(PEOPLE, "2", "9", "b"),
                delete(PEOPLE, "3", ABSENT, ABSENT),
                update(PEOPLE, row("4", ABSENT, ABSENT), row("5", "30", "c")));
        rig.pass(load(PEOPLE, "1", "21", "a"), load(PEOPLE, "2", "9", "b"), load(PEOPLE, "6", "40", "d"));
        rig.commit(List.of(Changes.end(PEOPLE)), 2);
        assertThat(rig.delivered("people")).containsExactly("1|21|a", "5|30|c", "6|40|d");
    }

    @Test
    void filterStillGetsOldRowsDuringAReloadAndNoneOutlivesIt() throws IOException {
        String steps = "[{complete: {from: target}}, {filter: row.age >= 18}]";
        Rig rig = new Rig(directory, true, "targets: {dw: {TARGET, steps: " + steps + "}}", PEOPLE);
        rig.pass(insert(PEOPLE, "1", "20", "a"), insert(PEOPLE, "2", "20", "b"), insert(PEOPLE, "3", "20", "c"));
        rig.commit(List.of(Changes.begin(Reason.REFRESH, PEOPLE)), 1);
        rig.reopen();
        assertThat(rig.pass(
                        update(PEOPLE, "1", "21", "x"),
                        delete(PEOPLE, "2", ABSENT, ABSENT),
                        update(PEOPLE, "3", "21", ABSENT)))
                .containsExactly("update ('1', '20', 'a') ('1', '21', 'x')", "delete ('2', '20', 'b')");
        rig.commit(List.of(Changes.end(PEOPLE)), 2);
        assertThatThrownBy(() -> rig.pass(update(PEOPLE, "3", "22", ABSENT))).hasMessageContaining("value-not-sent");
    }

    @Test
    void refusesAGeneratedColumnThatWouldShowAMaskedValue() throws IOException {
        Column copy = new Column("copy", ColumnType.of(Kind.TEXT), true, null, "upper(ssn)", null);
        Table table = Changes.table("t", List.of(Changes.column("id int32"), Changes.column("ssn text"), copy));
        assertThat(new Rig(directory, true, "steps: [{mask: {ssn: erase}}]", table).check())
                .contains("generates copy from ssn");
    }

    @Test
    void errorHidesAKeyThatALaterStepMasks() {
        assertThatThrownBy(
                        () -> rig("{derive: {x: 1 / row.age}}, {rename: {id: n}}, {mask: {n: hash}, key: \"${KEY}\"}")
                                .pass(insert(PEOPLE, "4711", "0", "a")))
                .hasMessageContainingAll("division by zero", "key is not shown")
                .hasMessageNotContaining("4711");
    }

    @Test
    void cleansesTextAndConvertsCodePages() throws IOException {
        Table table = Changes.table("t", "id int32", "a text", "b bytes", "c text", "d text");
        Rig rig = new Rig(directory, true, """
                steps:
                  - cleanse:
                      a: [squeeze, title, unaccent]
                      b: {decode: IBM037}
                      c: {decode: UTF-8, read-as: windows-1252}
                      d: [{replace: '^0+(\\d)', with: $1}, blank-to-null]
                """, table);
        assertThat(rig.pass(insert(table, "1", "\u00a0 JOSÉ  o'NEIL ", "wcLD", "MÃ¼ller", "007")))
                .containsExactly("insert ('1', 'Jose O'Neil', 'ABC', 'Müller', '7')");
        assertThatThrownBy(() -> rig.pass(insert(table, "2", null, null, "Müller", null)))
                .hasMessageContaining("bad-encoding");
    }

    @Test
    void parksARowThatIsNotFoundWithWhatFollowsItAndReplaysThroughTheLaterStepsOnce() throws IOException {
        Files.writeString(directory.resolve("ages.csv"), "age,band\n1,baby\n");
        Rig rig = rig(
                "{derive: {age: row.age + 1}}, {lookup: {file: ages.csv, with: {age: row.age}, missing: park}}, {derive: {age: row.age * 10}}");
        assertThat(rig.pass(insert(PEOPLE, "1", "6", "a"))).isEmpty();
        assertThat(rig.pass(update(PEOPLE, "1", "0", "b"))).isEmpty();
        assertThat(rig.pass(load(PEOPLE, "2", "0", "c"), load(PEOPLE, "3", "6", "d")))
                .containsExactly("load ('2', '10', 'c', 'baby')");
        Files.writeString(directory.resolve("ages.csv"), "age,band\n1,baby\n7,child\n");
        assertThat(rig.attend(new ParkedOrder(ParkedOrder.Action.REPLAY, Set.of(), 10))
                        .parked())
                .isZero();
        assertThat(rig.since(1))
                .containsExactly(
                        "insert ('1', '70', 'a', 'child')",
                        "update ('1', '10', 'b', 'baby')",
                        "load ('3', '70', 'd', 'child')");
    }

    @Test
    void parksAWholeLargeTransactionWhenAnExpressionFailsLate() throws Exception {
        Rig rig = new Rig(
                directory,
                true,
                "targets: {dw: {TARGET, on-error: park, steps: [{derive: {x: 6 / row.age}}]}}",
                PEOPLE);
        Transaction large = Changes.transaction(
                insert(PEOPLE, "1", "1", "a"), insert(PEOPLE, "2", "0", "b"), insert(PEOPLE, "3", "1", "c"));
        for (int index = 0; index < 3; index++) {
            rig.commit(List.of(large.slice(index, index + 1)), index);
            rig.reopen();
        }
        rig.pass(insert(PEOPLE, "4", "2", "d"));
        assertThat(rig.delivered("people")).containsExactly("4|2|d|3");
        assertThat(rig.attend(new ParkedOrder(ParkedOrder.Action.LIST, Set.of(), 10))
                        .transactions())
                .singleElement()
                .satisfies(parked -> assertThat(parked.why().key()).isEqualTo("id=2"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void passesOnNoPartOfAParkedTransactionAndAllOfItOnceWhereverItIsKilled(int fatalCommit) throws IOException {
        Path ages = Files.writeString(directory.resolve("ages.csv"), "age,band\n1,baby\n");
        Rig rig = rig("{lookup: {file: ages.csv, with: {age: row.age}, missing: park}}, {derive: {x: row.age + 1}}");
        Transaction parked = people(0, 7);
        Transaction sound = people(10_000, 1);
        List<Entry> marks = List.of(Changes.begin(Reason.REFRESH, PETS), Changes.end(PETS));
        List<List<Entry>> batches = List.of(
                List.of(parked.slice(0, 2000)),
                List.of(parked.slice(2000, 3001), sound.slice(0, 1500)),
                List.of(sound.slice(1500, 3000)),
                List.of(sound.slice(3000, 3001), marks.get(0), marks.get(1)));
        AtomicInteger commits = new AtomicInteger();
        rig.store.afterCommit(() -> {
            if (commits.incrementAndGet() == fatalCommit) {
                throw new IllegalStateException("killed");
            }
        });
        for (int next = 0; next < batches.size(); next = rig.reopen()) {
            try {
                rig.commit(batches.get(next), next + 1);
            } catch (IllegalStateException e) {
                assertThat(e).hasMessage("killed");
            }
        }
        rig.store.afterCommit(() -> {});
        assertThat(rig.since(0)).allMatch(line -> line.matches("insert \\('1\\d{4}'.*"));

        Files.writeString(ages, "age,band\n1,baby\n7,child\n");
        rig.attend(new ParkedOrder(ParkedOrder.Action.REPLAY, Set.of(), 10));

        assertThat(rig.since(0)).hasSize(6002).doesNotHaveDuplicates();
        assertThat(rig.store.entries())
                .extracting(entry -> entry instanceof Transaction part ? part.offset() : entry)
                .containsExactly(0L, 1500L, 3000L, marks.get(0), marks.get(1), 0L, 2000L);
    }

    private static Transaction people(int firstId, int lastAge) {
        return Changes.transaction(IntStream.rangeClosed(0, 3000)
                .mapToObj(index -> insert(
                        PEOPLE, Integer.toString(firstId + index), index < 3000 ? "1" : Integer.toString(lastAge), "a"))
                .toArray(Change[]::new));
    }

    @Test
    void lookupFileThatIsGoneIsWaitedFor() {
        assertThatThrownBy(() -> rig("{lookup: {file: a.csv, with: {a: row.age}, missing: nulls}}")
                        .pass(insert(PEOPLE, "1", "1", "a")))
                .isInstanceOfSatisfying(
                        ProblemException.class, e -> assertThat(e.lasting()).isFalse());
    }

    @Test
    void shapingChangesWithWhatShapesRowsAndHoldsNoSetting() throws IOException {
        String lookup = "{lookup: {file: a.csv, with: {a: row.age}, missing: nulls%s}}";
        assertThat(rig(lookup.formatted("")).steps().shaping("steps"))
                .isEqualTo(rig("{complete: {from: source}}, " + lookup.formatted(", cache: 1m"))
                        .steps()
                        .shaping("steps"));
        assertThat(rig("{mask: {ssn: hash}, key: \"${KEY}\"}").steps().shaping("steps"))
                .isNotEqualTo(
                        rig("{mask: {ssn: hash}, key: \"${KEY}2\"}").steps().shaping("steps"))
                .hasEntrySatisfying("steps", value -> assertThat(value).matches("\\[mask \\p{XDigit}+]"));
    }
}
