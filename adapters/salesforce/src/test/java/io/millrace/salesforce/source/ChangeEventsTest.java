package io.millrace.salesforce.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.grpc.Status;
import io.millrace.model.Audience;
import io.millrace.model.Change;
import io.millrace.model.Transaction;
import io.millrace.salesforce.standin.FieldType;
import io.millrace.salesforce.standin.Records;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ChangeEventsTest {
    private final SourceFixture fixture = new SourceFixture();
    private final Records records = fixture.records;

    @AfterEach
    void stop() {
        fixture.close();
    }

    @Test
    void tellsUnchangedFieldsFromEmptiedOnesInsideCompoundFieldsToo() {
        Warehouse warehouse = fixture.warehouse("Account", "Contact").catchUp();
        String account = records.create(
                "Account", "Name", "Acme", "BillingStreet", "1 Main", "BillingCity", "Oslo", "Description", "old");
        String contact = records.create("Contact", "FirstName", "A", "LastName", "B");
        warehouse.catchUp().takeChanges();
        records.update(account, "BillingStreet", null, "Description", null, "Site__Latitude__s", "59.9");
        records.update(contact, "LastName", "C");

        assertThat(warehouse.catchUp().takeChanges())
                .extracting(ChangeEventsTest::said)
                .containsExactlyInAnyOrder("BillingStreet=null Description=null Site__Latitude__s=59.9", "LastName=C");
        assertThat(fixture.org.rest().calls()).noneMatch(call -> call.contains("composite"));
    }

    @Test
    void spellsAValueAlikeInALoadAnEventAndAFetch() {
        String[] values = {
            "Name",
            "a \"b\",\r\nç",
            "AnnualRevenue",
            "1200.50",
            "NumberOfEmployees",
            "70",
            "Active__c",
            "true",
            "Since__c",
            "1969-07-20",
            "Opens__c",
            "09:30:00.120",
            "Seen__c",
            "2027-01-02T10:15:00+01:00"
        };
        records.create("Account", values);
        Warehouse warehouse = fixture.warehouse("Account").requestLoad().catchUp();
        records.create("Account", values);
        records.withGaps(() -> records.create("Account", values));

        assertThat(warehouse
                        .catchUp()
                        .rows(
                                "Account",
                                "Name",
                                "AnnualRevenue",
                                "NumberOfEmployees",
                                "Active__c",
                                "Since__c",
                                "Opens__c",
                                "Seen__c",
                                "Description"))
                .hasSize(3)
                .containsOnly("a \"b\",\r\nç|1200.5|70|true|1969-07-20|09:30:00.12|2027-01-02T09:15:00Z|null");
    }

    @Test
    void fetchesTextThatCameAsADiffAndNumbersTooLongForADouble() {
        Warehouse warehouse = fixture.warehouse("Account").catchUp();
        String id = records.create(
                "Account", "Name", "Acme", "Description", "a".repeat(1000), "AnnualRevenue", "1234567890123456.78");
        records.update(id, "Description", "b".repeat(1000));

        assertThat(warehouse.catchUp().rows("Account", "Description", "AnnualRevenue"))
                .containsExactly("b".repeat(1000) + "|1234567890123456.78");
    }

    @Test
    void followsMergedEventsUndeletesAndGaps() {
        Warehouse warehouse = fixture.warehouse("Account").catchUp();
        List<String> ids = IntStream.range(0, 5)
                .mapToObj(n -> records.create("Account", "Name", "n" + n))
                .toList();
        records.update(ids, "BillingCity", "Oslo");
        records.delete(ids.get(0), ids.get(1));
        records.undelete(ids.get(1));
        warehouse.catchUp();
        records.withGaps(() -> {
            records.update(ids.get(2), "BillingCity", null);
            records.delete(ids.get(3));
        });

        assertThat(warehouse.catchUp().rows("Account", "Name", "BillingCity"))
                .containsExactly("n1|Oslo", "n2|null", "n4|Oslo");
    }

    @Test
    void reloadsAfterAnOverflowAWildcardAndANewField() {
        String gone = records.create("Account", "Name", "gone");
        Warehouse warehouse = fixture.warehouse("Account").requestLoad().catchUp();
        records.overflowing("Account", () -> {
            records.delete(gone);
            records.create("Account", "Name", "unheard", "BillingCity", "Oslo");
        });
        assertThat(warehouse.catchUp().rows("Account", "Name", "BillingCity")).containsExactly("unheard|Oslo");

        records.wipe("Account", "BillingCity");
        assertThat(warehouse.catchUp().rows("Account", "Name", "BillingCity")).containsExactly("unheard|null");

        records.addField("Account", FieldType.of("Gold__c", "boolean"), "false");
        records.create("Account", "Name", "new", "Gold__c", "true");
        assertThat(warehouse.catchUp().rows("Account", "Name", "Gold__c")).containsExactly("new|true", "unheard|false");
    }

    @Test
    void stopsAtAnExpiredReplayIdOrReloadsIfToldTo() {
        Warehouse warehouse = fixture.warehouse("Account").catchUp();
        String gone = records.create("Account", "Name", "gone");
        warehouse.catchUp().close();
        records.delete(gone);
        records.create("Account", "Name", "missed");
        records.forgetThePast();
        assertThatThrownBy(warehouse::catchUp)
                .hasMessageContainingAll("Account", "position-gone", "on-expired: refresh");

        fixture.onExpired = SalesforceSourceSettings.OnExpired.REFRESH;
        warehouse.reconfigure(fixture.capture("Account")::source);
        assertThat(warehouse.catchUp().rows("Account", "Name")).containsExactly("missed");
    }

    @Test
    void noticesASubscriptionThatDiedSilently() {
        Warehouse warehouse = fixture.warehouse("Account").catchUp();
        await().until(fixture.org.pubSub()::hasStreams);
        fixture.org.pubSub().silenceStreams();
        records.create("Account", "Name", "Acme");
        fixture.skipped.set(Duration.ofMinutes(6));

        assertThat(warehouse.readUntil(batch -> batch.changeCount() > 0).rows("Account", "Name"))
                .containsExactly("Acme");
        assertThat(warehouse.interruptions).singleElement().asString().contains("keep-alive");
    }

    @Test
    void asksForMoreEventsSeldomAndGoesByTheErrorCodeWhateverItsStatus() {
        Warehouse warehouse = fixture.warehouse("Account").catchUp();
        await().until(fixture.org.pubSub()::hasStreams);
        int asked = fixture.org.pubSub().fetchRequests();
        for (int count = 0; count < 20; count++) {
            records.create("Account", "Name", "n" + count);
        }
        assertThat(warehouse.catchUp().rows("Account", "Name")).hasSize(20);
        assertThat(fixture.org.pubSub().fetchRequests()).isEqualTo(asked);

        fixture.org.pubSub().failStreams(Status.PERMISSION_DENIED, "subscription.limit.exceeded");
        records.create("Account", "Name", "later");
        assertThat(warehouse.readUntil(batch -> batch.changeCount() > 0).rows("Account", "Name"))
                .hasSize(21);
        assertThat(warehouse.interruptions).singleElement().asString().contains("subscription.limit.exceeded");
    }

    @Test
    void storesTheReplayIdOfAKeepAlive() {
        Warehouse warehouse = fixture.warehouse("Account").catchUp();
        await().until(fixture.org.pubSub()::hasStreams);
        fixture.org.pubSub().keepAlive();

        assertThat(warehouse
                        .readUntil(batch -> batch.position().text().contains("\"id\":\"0000000000000000\""))
                        .takeChanges())
                .isEmpty();
    }

    @Test
    void deliversEachPlatformEventOnceAndNoneFromBeforeTheStart() {
        fixture.events = List.of("order__e");
        fixture.settle = Duration.ofMinutes(1);
        records.publish("Order__e", "Item__c", "old");
        long second = Instant.now().getEpochSecond();
        await().until(() -> Instant.now().getEpochSecond() > second);
        Warehouse warehouse = fixture.warehouse().readUntil(batch -> fixture.hasEveryEvent(batch.position()));
        records.publish("Order__e", "Item__c", "bolt", "Amount__c", "2.50");
        warehouse.readUntil(batch -> batch.changeCount() > 0);
        fixture.org.pubSub().dropStreams();
        records.publish("Order__e", "Item__c", "nut");

        assertThat(warehouse.readUntil(batch -> batch.changeCount() > 0).takeChanges())
                .extracting(ChangeEventsTest::said)
                .containsExactly("Item__c=bolt Amount__c=2.5", "Item__c=nut Amount__c=null");
    }

    @Test
    void keepsOurOwnWritesFromTheTargetThatTheyCameFrom() {
        fixture.loops = Map.of("to-crm", Set.of("billing"));
        Warehouse warehouse = fixture.warehouse("Account").catchUp();
        for (String client : List.of("millrace.to-crm", "millrace.other", "another-app")) {
            records.as(client, () -> records.create("Account", "Name", client));
        }
        assertThat(warehouse.catchUp().all(Transaction.class))
                .extracting(Transaction::audience)
                .containsExactly(Audience.of("dw"), Audience.EVERYONE, Audience.EVERYONE);

        fixture.ownWrites = SalesforceSourceSettings.OwnWrites.SKIP;
        warehouse.reconfigure(fixture.capture("Account")::source);
        warehouse.takeChanges();
        records.as("millrace.other", () -> records.create("Account", "Name", "ours"));
        assertThat(warehouse.catchUp().takeChanges()).isEmpty();
    }

    /** What a change says of the fields, other than ids and the org's own dates. */
    private static String said(Change change) {
        return IntStream.range(1, change.after().size())
                .filter(field -> !change.after().isAbsent(field))
                .mapToObj(field -> change.table().columns().get(field).name() + "="
                        + change.after().text(field))
                .filter(text -> !text.contains("Date="))
                .collect(Collectors.joining(" "));
    }
}
