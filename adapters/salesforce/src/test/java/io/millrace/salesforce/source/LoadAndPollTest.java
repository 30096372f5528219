package io.millrace.salesforce.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadScope;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.salesforce.source.SalesforceSourceSettings.Capture;
import io.millrace.salesforce.source.SalesforceSourceSettings.ObjectChoice;
import io.millrace.salesforce.standin.Records;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LoadAndPollTest {
    private final SourceFixture fixture = new SourceFixture();
    private final Records records = fixture.records;

    @AfterEach
    void stop() {
        fixture.close();
    }

    @Test
    void resumesALoadAndLaysTheChangesMeanwhileOverIt() {
        IntStream.range(0, 7000).forEach(n -> records.create("Contact", "LastName", "n" + n));
        records.forgetThePast();
        List<String> ids = records.ids("Contact");
        Warehouse warehouse = fixture.warehouse("Contact").requestLoad();
        for (int kill = 1; kill <= 2; kill++) {
            warehouse.readUntil(batch -> batch.changeCount() > 0).close();
            records.update(ids.get(ids.size() - kill), "Email", "late@example.com");
            records.delete(ids.get(kill), ids.get(6000 + kill));
            fixture.org.sessions().expire();
        }

        assertThat(warehouse.catchUp().rows("Contact", "Id", "LastName", "Email"))
                .isEqualTo(records.rows("Contact", "Id", "LastName", "Email"));
        assertThat(warehouse.takeChanges())
                .filteredOn(Change.Load.class::isInstance)
                .hasSize(7000);
        assertThat(fixture.org.rest().calls()).containsOnlyOnce("POST jobs/query");
    }

    @Test
    void keepsALoadToItsConditionAcrossARestart() {
        IntStream.range(0, 2500).forEach(n -> records.create("Contact", "LastName", "n" + n % 500));
        records.forgetThePast();
        List<String> by = List.of("LastName");
        LoadScope scope = new LoadScope("Contact", by, by, "row.LastName == 'n7'", List.of());
        Warehouse warehouse = fixture.warehouse("Contact").requestLoad(scope);
        warehouse.readUntil(batch -> batch.changeCount() > 0).close();

        assertThat(warehouse.catchUp().all(LoadBegin.class))
                .flatMap(LoadBegin::scopes)
                .containsExactly(scope);
        assertThat(warehouse.rows("Contact", "LastName")).hasSize(5).containsOnly("n7");
    }

    @Test
    void queriesAgainWhenTheOrgHasForgottenTheJob() {
        IntStream.range(0, 2500).forEach(n -> records.create("Contact", "LastName", "n" + n));
        records.forgetThePast();
        Warehouse warehouse = fixture.warehouse("Contact").requestLoad();
        warehouse.readUntil(batch -> batch.changeCount() > 0).close();
        records.delete(records.ids("Contact").get(0));
        fixture.org.jobs().forget();

        assertThat(warehouse.catchUp().rows("Contact", "Id")).isEqualTo(records.ids("Contact"));
    }

    @Test
    void pollsForChangesAndDeletesAndMissesNoSlowTransaction() {
        String renamed = records.create("Region__c", "Name", "north");
        String gone = records.create("Region__c", "Name", "south");
        Warehouse warehouse = fixture.warehouse("Region__c").requestLoad().catchUp();
        warehouse.takeChanges();
        Consumer<Runnable> slow = records.beginSlowTransaction();
        records.update(renamed, "Name", "far north");
        records.delete(gone);
        long calls = fixture.org.rest().calls().size();
        Instant later = Instant.now().plusSeconds(1);
        warehouse.readUntil(batch ->
                Instant.now().isAfter(later) && fixture.org.rest().calls().size() > calls);
        slow.accept(() -> records.create("Region__c", "Name", "slow"));

        assertThat(warehouse.catchUp().rows("Region__c", "Name")).containsExactly("far north", "slow");
        assertThat(warehouse.takeChanges()).hasSize(3);

        warehouse.close();
        records.delete(renamed);
        records.forgetThePast();
        assertThatThrownBy(warehouse::catchUp).hasMessageContainingAll("Region__c", "position-gone");
    }

    @Test
    void loadsAnAddedObjectAndRefusesAnotherOrg() {
        records.create("Contact", "LastName", "B");
        records.forgetThePast();
        Warehouse warehouse = fixture.warehouse("Account").catchUp();
        warehouse.reconfigure(fixture.capture("Account", "Contact")::source);
        assertThat(warehouse.catchUp().rows("Contact", "LastName")).containsExactly("B");

        warehouse.close();
        fixture.org.sessions().becomeAnotherOrg();
        assertThatThrownBy(warehouse::catchUp).hasMessageContaining("another-org");
    }

    @Test
    void loadsForEveryTargetWhenTheWayOfCaptureChanges() {
        Warehouse warehouse = fixture.warehouse("Region__c").catchUp();
        warehouse.close();
        records.create("Region__c", "Name", "between the two ways");
        records.select("Region__c", true);

        assertThat(warehouse.catchUp().all(LoadBegin.class))
                .singleElement()
                .matches(begin -> begin.audience().includes("billing"));
        assertThat(warehouse.rows("Region__c", "Name")).containsExactly("between the two ways");
    }

    @Test
    void takesOnlyFieldsThatCanBeKeptUpToDate() {
        assertThat(fixture.capture(List.of(new ObjectChoice("contact", List.of("email"), Capture.AUTO)))
                        .tables())
                .map(Table::toString)
                .containsExactly("Contact(Id text, Email text)");
        assertThat(fixture.capture("Account").tables().get(0).columns())
                .extracting(Column::name)
                .contains("Name", "BillingCity")
                .doesNotContain("Score__c", "SystemModstamp", "BillingAddress");
    }

    @Test
    void listsEveryProblemAtOnce() {
        fixture.loops = Map.of("to-crm", Set.of("billing"));
        List<ObjectChoice> objects = List.of(
                ObjectChoice.parse("Acount"),
                ObjectChoice.parse("Region__c"),
                ObjectChoice.parse("Order__e"),
                new ObjectChoice("Account", List.of("Score__c"), Capture.AUTO),
                new ObjectChoice("Contact", List.of("Mail"), Capture.AUTO));
        assertThat(fixture.capture(objects).check())
                .extracting(Problem::code)
                .containsExactly(
                        "unknown-object",
                        "echo-not-stoppable",
                        "object-not-followed",
                        "field-not-followed",
                        "unknown-field");
    }
}
