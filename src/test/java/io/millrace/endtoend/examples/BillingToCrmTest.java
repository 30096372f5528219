package io.millrace.endtoend.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.endtoend.Workspace;
import io.millrace.postgresql.local.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dcrm.outage=PT1M} makes the outage a minute long. */
class BillingToCrmTest {
    private static final Duration OUTAGE = Duration.parse(System.getProperty("crm.outage", "PT1S"));
    private static final Pattern PARTY =
            Pattern.compile("<soap:Body><UpdateParty.*<Id>(\\d+)</Id>(?:.*<Balance>(.*)</Balance>)?");
    private static final String TEXT =
            "{\"To\":\"+15555550199\",\"Body\":\"Harbour Tools: your balance of %s is over your limit of 500.\"}";
    private static final String PARTIES = "/ws/party";
    private static final int ACCOUNTS = 20;

    private int rounds;

    @Test
    @Timeout(300)
    void nothingIsLostOrReorderedThoughTheCrmGoesDownAndMillraceIsKilled(@TempDir Path directory) throws Exception {
        Receiver crm = new Receiver();
        try (crm;
                Example example = new Example("billing-to-crm", directory)) {
            Workspace workspace = example.workspace();
            TestDatabase billing = example.postgres("BILLING");
            example.script(billing, "billing.sql");
            billing.execute(
                    "INSERT INTO accounts SELECT i, 'Acme & <Sons>', 0 FROM generate_series(1, " + ACCOUNTS + ") i");
            workspace.export("SMS_URL", crm.url("/sms"));
            workspace.export("CRM_URL", crm.url(PARTIES));
            Workspace.Command running = workspace.start("run");
            await().atMost(Workspace.PATIENCE)
                    .until(() -> crm.bodies(PARTIES).size() == ACCOUNTS
                            || !running.process().isAlive());
            assertThat(crm.bodies(PARTIES)).as(running::text).hasSize(ACCOUNTS);

            raiseBalances(billing);
            crm.close();
            Instant until = Instant.now().plus(OUTAGE);
            await().atMost(OUTAGE.plus(Workspace.PATIENCE)).until(() -> {
                raiseBalances(billing);
                return Instant.now().isAfter(until) && running.text().contains("http-unreachable");
            });
            billing.execute("DELETE FROM accounts WHERE id = 1");
            int before = crm.bodies(PARTIES).size();
            crm.reopen();
            await().atMost(Workspace.PATIENCE)
                    .pollInterval(Duration.ofMillis(5))
                    .until(() -> crm.bodies(PARTIES).size() > before + ACCOUNTS);
            running.kill();
            billing.execute("INSERT INTO accounts VALUES (99, 'Harbour Tools', 0, NULL, '+15555550199')");
            for (int balance : List.of(620, 700, 0, 501)) {
                billing.execute("UPDATE accounts SET balance = " + balance + " WHERE id = 99");
            }
            workspace.drain();
        }

        Map<String, List<String>> balances = new HashMap<>();
        for (String request : crm.bodies(PARTIES)) {
            Matcher party = PARTY.matcher(request);
            assertThat(party.find()).as(request).isTrue();
            balances.computeIfAbsent(party.group(1), id -> new ArrayList<>())
                    .add(Objects.toString(party.group(2), "closed"));
        }
        List<String> each = IntStream.rangeClosed(0, rounds)
                .mapToObj(round -> round + ".00")
                .toList();
        assertThat(balances.remove("1"))
                .isEqualTo(Stream.concat(each.stream(), Stream.of("closed")).toList());
        assertThat(balances.remove("99")).containsExactly("0.00", "620.00", "700.00", "0.00", "501.00");
        assertThat(crm.bodies("/sms")).containsExactlyInAnyOrder(TEXT.formatted("620.00"), TEXT.formatted("501.00"));
        assertThat(balances.values()).hasSize(ACCOUNTS - 1).containsOnly(each);
        assertThat(crm.bodies(PARTIES).get(0)).contains("<Name>Acme &amp; &lt;Sons&gt;</Name>", "xsi:nil=\"true\"");
    }

    private void raiseBalances(TestDatabase billing) throws SQLException {
        billing.execute("UPDATE accounts SET balance = balance + 1");
        rounds++;
    }
}
