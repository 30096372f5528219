package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.junit.jupiter.api.Test;

/** Commands given where the leg's owner does not run. A state directory stands for a machine. */
class OtherMachinesTest extends ShopTestBase {
    @Test
    void commandsReachEachOwnerThroughTheBrokerPastALocalStandby() throws Exception {
        String url = "tcp://127.0.0.1:" + Workspace.freePort();
        ActiveMQServer artemis = startArtemis(url);
        try {
            configureWith("broker: {type: artemis, url: \"" + url + "\"}", DW);
            String delivery = shop.name() + "/dw";
            on("source").start("run", "--only", shop.name() + "/");
            on("target").start("run", "--only", delivery).awaitText("loaded");
            on("spare").start("run").awaitText(delivery + " standby");

            JsonNode status = workspace.run(0, "status", "--json").json();
            assertThat(status.get("legs").findValuesAsText("state")).containsExactly("running", "running");
            assertThat(status.get("processes").findValuesAsText("state"))
                    .containsExactly("running", "standby", "running", "standby");

            dw.execute("DELETE FROM orders WHERE id = 1");
            shop.execute("UPDATE orders SET total = 0 WHERE id = 1");
            assertThat(workspace.run(0, "refresh").text()).contains("gets a new stream");
            Contents.assertEqual(shop, dw);
        } finally {
            workspace.close();
            artemis.stop();
        }
    }

    @Test
    void withNoBrokerAStandbySaysThatTheOwnerIsElsewhere() throws Exception {
        configureWith("", "dw: {type: database, connection: dw, via: direct}");
        on("first").start("run").awaitText("loaded");
        on("spare").start("run").awaitText("standby");

        assertThat(workspace.run(1, "refresh").text()).contains("(leg-elsewhere)");
    }

    private void configureWith(String topLevel, String target) throws IOException {
        configure("public.*", target);
        Files.writeString(
                workspace.path("millrace.yaml"),
                "\nstate-directory: ${MACHINE}\n" + topLevel + "\n",
                StandardOpenOption.APPEND);
    }

    private Workspace on(String machine) {
        workspace.export("MACHINE", machine);
        return workspace;
    }

    private ActiveMQServer startArtemis(String url) throws Exception {
        Configuration configuration = new ConfigurationImpl()
                .setJournalType(JournalType.NIO)
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("tcp", url)
                .addAddressSetting("#", new AddressSettings().setMaxDeliveryAttempts(-1));
        configuration.setBrokerInstance(workspace.path("artemis").toFile());
        ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration);
        server.start();
        return server;
    }
}
