package io.millrace.salesforce.target;

import static io.millrace.salesforce.target.TargetFixture.ACCOUNTS;
import static io.millrace.salesforce.target.TargetFixture.CONTACTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.millrace.config.OnError;
import io.millrace.contracts.MemoryCheckpoints;
import io.millrace.model.Audience;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.Reason;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.model.Transaction;
import io.millrace.parking.ParkedOrder;
import io.millrace.problem.Problem;
import io.millrace.salesforce.standin.FieldType;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SalesforceTargetTest {
    private static final String ABSENT = "?";
    private static final String TOO_LONG = "x".repeat(256);

    private final TargetFixture fixture = new TargetFixture(new MemoryCheckpoints());

    @AfterEach
    void stop() {
        fixture.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2000})
    void givesTheSameRecordsByBulkJobsAndByCollections(int bulkFrom) {
        fixture.bulkFrom = bulkFrom;
        fixture.commit(
                insert(CONTACTS, "c1", "child first", "b"),
                insert(ACCOUNTS, "b", "#N/A", "a", "Oslo"),
                insert(ACCOUNTS, "d", "before its parent", "b", "Rome"),
                insert(ACCOUNTS, "a", "\"A\",\nç", null, "Bern"),
                insert(ACCOUNTS, "o'k\\", "odd key", "a", null));
        fixture.commit(
                update(ACCOUNTS, "d", ABSENT, ABSENT, null),
                update(ACCOUNTS, "b", ABSENT, null, ABSENT),
                delete(ACCOUNTS, "o'k\\"),
                delete(ACCOUNTS, "never there"));

        assertThat(fixture.accounts())
                .containsExactly("a|\"A\",\nç|null|Bern", "b|#N/A|null|Oslo", "d|before its parent|b|null");
        assertThat(fixture.contacts()).containsExactly("c1|child first|b");
        assertThat(fixture.org.rest().calls().contains("POST jobs/ingest")).isEqualTo(bulkFrom == 1);
    }

    @Test
    void spendsFewCallsOnManyRecords() {
        fixture.commit(IntStream.range(0, 2500)
                .mapToObj(n -> insert(ACCOUNTS, "key number " + n, "n", ABSENT, null))
                .toList());
        assertThat(fixture.org.rest().calls()).hasSizeLessThan(10);
        fixture.commit(IntStream.range(1, 1900)
                .mapToObj(n -> delete(ACCOUNTS, "key number " + n))
                .toList());

        assertThat(fixture.accounts()).hasSize(601);
        assertThat(fixture.org.rest().calls()).hasSizeLessThan(30);
    }

    @Test
    void keepsTheRecordWhenItsKeyChangesAlsoIfThatIsRepeated() {
        fixture.commit(insert(ACCOUNTS, "a", "Acme", null, "Oslo"));
        List<String> ids = fixture.org.records().ids("Account");
        Change[] changes = {
            new Change.Update(ACCOUNTS, row("a", ABSENT, ABSENT, ABSENT), row("b", ABSENT, ABSENT, ABSENT)),
            insert(ACCOUNTS, "a", "New", null, null)
        };
        fixture.commit(changes);
        fixture.commit(changes);

        assertThat(fixture.accounts()).containsExactly("a|New|null|null", "b|Acme|null|Oslo");
        assertThat(fixture.org.records().rows("Account", "Id", "Billing_Id__c")).contains(ids.get(0) + "|b");
    }

    @Test
    void swapsNoKeysBackWhenALaterChangeFailsTheBatch() {
        fixture.commit(insert(ACCOUNTS, "a", "A", null, null), insert(ACCOUNTS, "b", "B", null, null));
        Transaction swap = Transaction.whole(
                "swap",
                Instant.EPOCH,
                "swap",
                List.of(move("a", "x"), move("b", "a"), move("x", "b"), insert(ACCOUNTS, "c", TOO_LONG, null, null)));
        assertThatThrownBy(() -> fixture.commit(swap)).hasMessageContaining("record-refused");

        fixture.onError = OnError.PARK;
        fixture.commit(swap);
        assertThat(fixture.accounts()).containsExactly("a|B|null|null", "b|A|null|null");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void swapsNoKeysBackAfterAKill(int stores) {
        fixture.deletes = SalesforceTargetSettings.Deletes.SKIP;
        fixture.commit(insert(ACCOUNTS, "a", "A", null, null), insert(ACCOUNTS, "b", "B", null, null));
        Transaction swap = Transaction.whole(
                "swap",
                Instant.EPOCH,
                "swap",
                List.of(
                        delete(ACCOUNTS, "x"),
                        update(ACCOUNTS, "a", ABSENT, ABSENT, "Oslo"),
                        move("a", "x"),
                        move("b", "a"),
                        move("x", "b")));

        assertThatThrownBy(() -> fixture.commitAndDie(swap, stores)).hasStackTraceContaining("killed");
        fixture.commit(swap);

        assertThat(fixture.accounts()).containsExactly("a|B|null|null", "b|A|null|Oslo");
    }

    @Test
    void swapsNoKeysBackWhileLoadedRowsWaitAndTheRetryIsCutShorter() {
        fixture.commit(insert(ACCOUNTS, "a", "A", null, null), insert(ACCOUNTS, "b", "B", null, null));
        fixture.commit(new LoadBegin("l", Reason.INITIAL, List.of(CONTACTS), Audience.EVERYONE));
        fixture.commit(new Change.Load(CONTACTS, row("c", "waits", "late")));
        Transaction swap = Transaction.whole(
                "swap",
                Instant.EPOCH,
                "swap",
                List.of(update(CONTACTS, "c", "adopted", null), move("a", "x"), move("b", "a"), move("x", "b")));

        assertThatThrownBy(() -> fixture.commitAndDie(swap, Integer.MAX_VALUE)).hasStackTraceContaining("killed");
        fixture.commit(swap.slice(0, 1));
        fixture.commit(swap.slice(1, 4));
        fixture.commit(new LoadEnd(List.of(CONTACTS.name()), Audience.EVERYONE));

        assertThat(fixture.accounts()).containsExactly("a|B|null|null", "b|A|null|null");
        assertThat(fixture.contacts()).containsExactly("c|adopted|null");
    }

    @Test
    void givesNoRecordTheKeyOfAWaitingRowUntilThatRowsChangesCannotBeRepeated() {
        fixture.commit(insert(ACCOUNTS, "b", "B", null, null));
        String id = fixture.org.records().ids("Account").get(0);
        fixture.commit(new LoadBegin("l", Reason.INITIAL, List.of(ACCOUNTS), Audience.EVERYONE));
        Transaction swap = Transaction.whole(
                "swap",
                Instant.EPOCH,
                "swap",
                List.of(
                        new Change.Load(ACCOUNTS, row("a", "A", "late", null)),
                        move("a", "x"),
                        move("b", "a"),
                        move("x", "b")));
        assertThatThrownBy(() -> fixture.commit(swap)).hasMessageContainingAll("key-reused", "on-error: park");

        fixture.onError = OnError.PARK;
        assertThatThrownBy(() -> fixture.commitAndDie(swap, Integer.MAX_VALUE)).hasStackTraceContaining("killed");
        fixture.commit(swap);
        assertThat(fixture.attend(ParkedOrder.Action.REPLAY).parked()).isZero();
        fixture.commit(new Change.Load(ACCOUNTS, row("late", "L", null, null)));
        fixture.commit(new LoadEnd(List.of(ACCOUNTS.name()), Audience.EVERYONE));

        assertThat(fixture.accounts()).containsExactly("a|B|null|null", "b|A|late|null", "late|L|null|null");
        assertThat(fixture.org.records().rows("Account", "Id", "Billing_Id__c")).contains(id + "|a");
    }

    @Test
    void changesManyUnrelatedKeysInFewCallsAlsoIfThatIsRepeated() {
        fixture.commit(IntStream.range(0, 300)
                .mapToObj(n -> insert(CONTACTS, "old" + n, "n" + n, null))
                .toList());
        List<String> before = fixture.org.records().rows("Contact", "Id", "Billing_Id__c", "LastName");
        Transaction renumbering = Transaction.whole(
                "t",
                Instant.EPOCH,
                "t",
                IntStream.range(0, 300)
                        .<Change>mapToObj(n -> new Change.Update(
                                CONTACTS, row("old" + n, ABSENT, ABSENT), row("new" + n, ABSENT, ABSENT)))
                        .toList());

        assertThatThrownBy(() -> fixture.commitAndDie(renumbering, 0)).hasStackTraceContaining("killed");
        fixture.commit(renumbering);

        assertThat(fixture.org.records().rows("Contact", "Id", "Billing_Id__c", "LastName"))
                .containsExactlyElementsOf(before.stream()
                        .map(line -> line.replace("|old", "|new"))
                        .toList());
        assertThat(fixture.org.rest().calls()).hasSizeLessThan(30);
    }

    @Test
    void refusesAKeyThatTheOrgWouldTrimIntoAnother() {
        fixture.commit(insert(ACCOUNTS, "a", "A", null, null));

        assertThatThrownBy(() -> fixture.commit(insert(ACCOUNTS, "a ", "B", null, null)))
                .hasMessageContaining("space at an end");
        assertThat(fixture.accounts()).containsExactly("a|A|null|null");
    }

    @Test
    void refusesATextKeyOnAnExternalIdThatIgnoresCase() {
        fixture.org.records().addField("Account", FieldType.of("Code__c", "string", FieldType.Trait.EXTERNAL_ID), null);
        fixture.tables.clear();
        fixture.map("accounts", "Account", "Code__c", Map.of("id", "Code__c", "name", "Name"));
        Table numbered = new Table(
                ACCOUNTS.name(), List.of(Column.of("id", Kind.INT64), Column.of("name", Kind.TEXT)), List.of("id"));

        assertThat(fixture.target().check(List.of(numbered))).isEmpty();
        assertThat(fixture.target().check(List.of(ACCOUNTS)))
                .singleElement()
                .asString()
                .contains("Account.Code__c ignores letter case", "case sensitive");
        assertThatThrownBy(() -> fixture.commit(insert(ACCOUNTS, "a", "A", null, null)))
                .hasMessageContaining("ignores letter case");
        assertThat(fixture.accounts()).isEmpty();
    }

    @Test
    void dropsNoRefusedUpdateThatTheLoadWillNotMakeUpFor() {
        fixture.commit(new LoadBegin("l", Reason.REFRESH, List.of(ACCOUNTS), Audience.EVERYONE));
        fixture.commit(new Change.Load(ACCOUNTS, row("a", "A", null, "Oslo")));
        fixture.commit(update(ACCOUNTS, "still to be loaded", ABSENT, ABSENT, null));

        assertThatThrownBy(() -> fixture.commit(update(ACCOUNTS, "a", null, ABSENT, "Rome")))
                .hasMessageContaining("REQUIRED_FIELD_MISSING");
        assertThatThrownBy(() -> fixture.commit(update(CONTACTS, "not being loaded", ABSENT, "a")))
                .hasMessageContaining("REQUIRED_FIELD_MISSING");
    }

    @Test
    void keepsLoadedChildrenUntilTheirParentsHaveCome() {
        fixture.commit(new LoadBegin("l", Reason.INITIAL, List.of(ACCOUNTS, CONTACTS), Audience.EVERYONE));
        fixture.commit(
                new Change.Load(CONTACTS, row("c1", "one", "b")), new Change.Load(CONTACTS, row("c2", "two", "b")));
        fixture.commit(
                update(CONTACTS, "c1", "renamed", ABSENT),
                delete(CONTACTS, "c2"),
                update(ACCOUNTS, "a", ABSENT, ABSENT, "early"));
        fixture.commit(new Change.Load(ACCOUNTS, row("b", "B", "a", null)));
        fixture.commit(new Change.Load(ACCOUNTS, row("a", "A", null, "early")));
        fixture.commit(new LoadEnd(List.of(ACCOUNTS.name(), CONTACTS.name()), Audience.EVERYONE));

        assertThat(fixture.accounts()).containsExactly("a|A|null|early", "b|B|a|null");
        assertThat(fixture.contacts()).containsExactly("c1|renamed|b");
    }

    @Test
    void stopsAtARefusedRecordAndWaitsOutALockedOne() {
        assertThatThrownBy(() -> fixture.commit(
                        insert(ACCOUNTS, "a", "A", null, null), insert(ACCOUNTS, "b", TOO_LONG, null, null)))
                .hasMessageContainingAll("public.accounts", "Billing_Id__c=b", "STRING_TOO_LONG", "record-refused");
        assertThat(fixture.checkpoints.bookmark()).isEmpty();

        fixture.onError = OnError.PARK;
        fixture.org.rest().lockRecords(1);
        assertThatThrownBy(() -> fixture.commit(insert(ACCOUNTS, "b", "B", null, null)))
                .hasMessageContaining("salesforce-busy");
    }

    @Test
    void parksARefusedRecordWithWhatDependsOnItAndReplaysThem() {
        fixture.onError = OnError.PARK;
        fixture.commit(
                insert(ACCOUNTS, "a", "A", "elsewhere", null),
                insert(CONTACTS, "c", "C", "a"),
                insert(ACCOUNTS, "b", "B", null, null));
        fixture.commit(update(ACCOUNTS, "a", "later", ABSENT, ABSENT));
        assertThat(fixture.accounts()).containsExactly("b|B|null|null");

        fixture.org.records().create("Account", "Billing_Id__c", "elsewhere", "Name", "E");
        assertThat(fixture.attend(ParkedOrder.Action.REPLAY).parked()).isZero();
        assertThat(fixture.accounts()).contains("a|later|elsewhere|null");
        assertThat(fixture.contacts()).containsExactly("c|C|a");
    }

    @Test
    void letsTheChildrenOfAParkedLoadedRowFollowItsReplay() {
        fixture.onError = OnError.PARK;
        fixture.commit(new LoadBegin("l", Reason.INITIAL, List.of(ACCOUNTS, CONTACTS), Audience.EVERYONE));
        fixture.commit(
                new Change.Load(CONTACTS, row("c", "C", "a")),
                new Change.Load(ACCOUNTS, row("a", "A", null, TOO_LONG)));
        fixture.commit(new LoadEnd(List.of(ACCOUNTS.name(), CONTACTS.name()), Audience.EVERYONE));
        assertThat(fixture.contacts()).isEmpty();

        fixture.map("accounts", "Account", "Billing_Id__c", Map.of("id", "Billing_Id__c", "name", "Name"));
        assertThat(fixture.attend(ParkedOrder.Action.REPLAY).parked()).isZero();
        assertThat(fixture.contacts()).containsExactly("c|C|a");
    }

    @Test
    void letsTheJobOfAKilledProcessEndBeforeItWrites() {
        fixture.bulkFrom = 2;
        fixture.org.jobs().hold(true);
        CompletableFuture<Void> killed = CompletableFuture.runAsync(() ->
                fixture.commit(insert(ACCOUNTS, "a", "old", ABSENT, null), insert(ACCOUNTS, "b", "old", ABSENT, null)));
        await().until(() -> fixture.org.jobs().waiting() == 1);
        fixture.org.rest().limit(0);
        await().until(killed::isCompletedExceptionally);
        fixture.org.rest().limit(Integer.MAX_VALUE);

        int calls = fixture.org.rest().calls().size();
        CompletableFuture<Void> next =
                CompletableFuture.runAsync(() -> fixture.commit(insert(ACCOUNTS, "a", "new", null, null)));
        await().until(() -> fixture.org.rest().calls().size() > calls + 3);
        fixture.org.jobs().hold(false);
        next.join();
        assertThat(fixture.accounts()).containsExactly("a|new|null|null", "b|old|null|null");
    }

    @Test
    void cutsNoValueUnasked() {
        Table typed = TargetFixture.table(
                "typed", "Billing_Id__c", "Name", "Seen__c", "AnnualRevenue", "Active__c", "Since__c", "Opens__c");
        fixture.map("typed", "Account", "Billing_Id__c", Map.of());
        Change fine = insert(
                typed, "a", "A", "2027-01-02T10:15:30.5Z", "1234567890123456.70", "true", "1969-07-20", "09:30:00");
        assertThatThrownBy(() -> fixture.commit(fine)).hasMessageContainingAll("Seen__c", "fine-times: cut");
        assertThatThrownBy(() -> fixture.commit(insert(typed, "a", "A", null, "NaN", "true", null, null)))
                .hasMessageContaining("AnnualRevenue");
        assertThatThrownBy(() -> fixture.commit(insert(typed, "a", "A", null, null, null, null, null)))
                .hasMessageContaining("checkbox");

        fixture.fineTimes = SalesforceTargetSettings.FineTimes.CUT;
        fixture.commit(fine);
        assertThat(fixture.org
                        .records()
                        .rows("Account", "Seen__c", "AnnualRevenue", "Active__c", "Since__c", "Opens__c"))
                .containsExactly("2027-01-02T10:15:30.000Z|1234567890123456.7|true|1969-07-20|09:30:00.000Z");
    }

    @Test
    void deletesNothingIfToldSoAndNeverEmptiesAnObject() {
        fixture.commit(insert(ACCOUNTS, "a", "A", null, null));
        assertThatThrownBy(() -> fixture.commit(new Change.Truncate(ACCOUNTS)))
                .hasMessageContaining("truncate-refused");

        fixture.deletes = SalesforceTargetSettings.Deletes.SKIP;
        fixture.commit(delete(ACCOUNTS, "a"), new Change.Truncate(ACCOUNTS));
        assertThat(fixture.accounts()).hasSize(1);
    }

    @Test
    void refusesAnUpdateThatMayHaveChangedTheExternalIdUnseen() {
        assertThat(fixture.target().needsOldRows(ACCOUNTS)).isFalse();
        fixture.map("accounts", "Account", "Billing_Id__c", Map.of("city", "Billing_Id__c", "name", "Name"));
        assertThat(fixture.target().needsOldRows(ACCOUNTS)).isTrue();
        assertThatThrownBy(() -> fixture.commit(update(ACCOUNTS, "a", "A", null, "Oslo")))
                .hasMessageContaining("no-old-rows");
    }

    @Test
    void listsEveryMismatchAtOnce() {
        fixture.map("accounts", "Account", "Name", Map.of("id", "Name", "name", "Score__c", "town", "BillingCity"));
        assertThat(fixture.target().check(List.of(ACCOUNTS, CONTACTS)))
                .extracting(Problem::cause)
                .containsExactlyInAnyOrder(
                        "'notes' under 'tables' matches no table of the source",
                        "table public.accounts: there is no column town",
                        "table public.accounts: column name has no field Account.Score__c that the connection's user may write",
                        "table public.accounts: Account.Name is no external id");
    }

    private static Change insert(Table table, String... values) {
        return new Change.Insert(table, row(values));
    }

    private static Change update(Table table, String... values) {
        return new Change.Update(table, null, row(values));
    }

    private static Change move(String from, String to) {
        return new Change.Update(ACCOUNTS, row(from, ABSENT, ABSENT, ABSENT), row(to, ABSENT, ABSENT, ABSENT));
    }

    private static Change delete(Table table, String key) {
        String[] values = new String[table.columns().size()];
        Arrays.fill(values, ABSENT);
        values[0] = key;
        return new Change.Delete(table, row(values));
    }

    private static Row row(String... values) {
        RowBuilder row = new RowBuilder();
        for (String value : values) {
            if (ABSENT.equals(value)) {
                row.addAbsent();
            } else {
                row.add(value);
            }
        }
        return row.build();
    }
}
