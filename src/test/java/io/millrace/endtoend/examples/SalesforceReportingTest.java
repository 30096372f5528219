package io.millrace.endtoend.examples;

import io.millrace.endtoend.Workspace;
import io.millrace.postgresql.local.TestDatabase;
import io.millrace.salesforce.standin.Records;
import io.millrace.salesforce.standin.StandIn;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SalesforceReportingTest {
    private static final String ACCOUNTS = """
            SELECT "Name", "AnnualRevenue", "Territory", "TravelHours", is_deleted, deleted_at IS NOT NULL
            FROM crm."Account" ORDER BY 1""";
    private static final String CONTACTS = """
            SELECT c."Email", a."Name", c.is_deleted FROM crm."Contact" c JOIN crm."Account" a ON a."Id" = c."AccountId"
            """;

    @Test
    void keepsDeletedRecordsAndGivesEachAccountItsTerritory(@TempDir Path directory) throws Exception {
        try (StandIn org = new StandIn();
                Example example = new Example("salesforce-reporting", directory)) {
            Records records = org.records();
            String tools = records.create("Account", "Name", "Harbour Tools", "BillingCity", "Leeds");
            String dairy = records.create("Account", "Name", "Valley Dairy", "BillingCity", "Hull");
            String ferries = records.create("Account", "Name", "North Ferries");
            String buyer =
                    records.create("Contact", "LastName", "Purchasing", "Email", "buy@example.com", "AccountId", tools);
            records.forgetThePast();
            TestDatabase reporting = example.postgres("REPORTING");
            Workspace workspace = example.workspace();
            workspace.export("SF_URL", org.url());
            workspace.export("SF_PUBSUB_URL", org.pubsubUrl());
            workspace.export("SF_CLIENT_ID", StandIn.CLIENT_ID);
            workspace.export("SF_CLIENT_SECRET", StandIn.CLIENT_SECRET);
            workspace.export("SF_SETTLE", "200ms");
            String listening = workspace
                    .launch(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "Territories.java",
                            "0")
                    .awaitText("\n")
                    .text();
            workspace.export(
                    "TERRITORIES_URL",
                    "http://127.0.0.1:" + listening.replaceAll("(?s).*port (\\d+).*", "$1") + "/ws/territories");

            Workspace.Command running = workspace.start("run");
            Example.awaitRows(
                    running,
                    reporting,
                    ACCOUNTS,
                    "Harbour Tools|null|North|2|f|f",
                    "North Ferries|null|Unassigned|null|f|f",
                    "Valley Dairy|null|Unassigned|null|f|f");
            Example.awaitRows(running, reporting, CONTACTS, "buy@example.com|Harbour Tools|f");

            records.update(tools, "AnnualRevenue", "1250000.5");
            records.update(dairy, "BillingCity", "Bristol");
            records.delete(buyer);
            records.delete(dairy, ferries);
            Example.awaitRows(
                    running,
                    reporting,
                    ACCOUNTS,
                    "Harbour Tools|1250000.5|North|2|f|f",
                    "North Ferries|null|Unassigned|null|t|t",
                    "Valley Dairy|null|West|3|t|t");
            Example.awaitRows(running, reporting, CONTACTS, "buy@example.com|Harbour Tools|t");

            records.undelete(dairy);
            Example.awaitRows(
                    running,
                    reporting,
                    ACCOUNTS,
                    "Harbour Tools|1250000.5|North|2|f|f",
                    "North Ferries|null|Unassigned|null|t|t",
                    "Valley Dairy|null|West|3|f|f");
        }
    }
}
