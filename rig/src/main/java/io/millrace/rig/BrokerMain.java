package io.millrace.rig;

import java.time.Duration;
import org.apache.activemq.artemis.core.config.impl.SecurityConfiguration;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.spi.core.security.ActiveMQJAASSecurityManager;
import org.apache.activemq.artemis.spi.core.security.jaas.InVMLoginModule;

/** Runs Artemis from the shipped broker.xml, prints each change of its {@link Role}, and ends when it has stopped. */
public final class BrokerMain {
    static final String USER = "millrace";
    static final String PASSWORD_VARIABLE = "MQ_PASSWORD";

    private static final Duration LOOK = Duration.ofMillis(50);
    // A backup that starts again by itself is stopped for a moment too.
    private static final Duration STOPPED_FOR_GOOD = Duration.ofSeconds(1);

    /** What a broker is doing. */
    enum Role {
        PASSIVE,
        ALONE,
        REPLICATED;

        String line() {
            return "role " + name();
        }
    }

    private BrokerMain() {}

    public static void main(String[] arguments) throws Exception {
        SecurityConfiguration users = new SecurityConfiguration();
        users.addUser(USER, System.getenv(PASSWORD_VARIABLE));
        users.addRole(USER, "millrace");
        ActiveMQServer server = new EmbeddedActiveMQ()
                .setConfigResourcePath("io/millrace/rig/broker.xml")
                .setSecurityManager(new ActiveMQJAASSecurityManager(InVMLoginModule.class.getName(), users))
                .start()
                .getActiveMQServer();
        Role told = null;
        long started = System.nanoTime();
        while (System.nanoTime() - started < STOPPED_FOR_GOOD.toNanos()) {
            Role role = !server.isActive() ? Role.PASSIVE : server.isReplicaSync() ? Role.REPLICATED : Role.ALONE;
            if (role != told) {
                System.out.println(role.line());
                told = role;
            }
            Thread.sleep(LOOK.toMillis());
            started = server.isStarted() ? System.nanoTime() : started;
        }
        Runtime.getRuntime().halt(1);
    }
}
