package io.millrace.rig;

import io.millrace.config.Secret;
import io.millrace.jdbc.local.Loopback;
import io.millrace.jdbc.local.Programs;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** Two Artemis processes on the shipped broker.xml, with TLS and a login, and a ZooKeeper in this JVM. */
final class Brokers implements AutoCloseable {
    // As in ZooKeeper's sample configuration.
    private static final int TICK_MILLISECONDS = 2000;

    private final String password = Secret.random().reveal();
    private final Path keyStore;
    private final List<Integer> ports = List.of(Loopback.freePort(), Loopback.freePort());
    private final ServerCnxnFactory zooKeeper;
    private final List<Node> nodes = new ArrayList<>();

    Brokers(Path directory) throws IOException, InterruptedException {
        keyStore = directory.resolve("broker.p12");
        makeCertificate();
        File data = directory.resolve("zookeeper").toFile();
        zooKeeper = ServerCnxnFactory.createFactory(new InetSocketAddress(Loopback.HOST, 0), 10);
        zooKeeper.startup(new ZooKeeperServer(data, data, TICK_MILLISECONDS));
        for (int index = 0; index < ports.size(); index++) {
            nodes.add(new Node(directory.resolve("broker-" + index), program(index)));
        }
    }

    List<Node> nodes() {
        return nodes;
    }

    /** The value of a config's {@code broker}. */
    String setting() {
        return """
                {type: artemis, url: "(tcp://%1$s:%2$s,tcp://%1$s:%3$s)", user: %4$s, password: "%5$s",
                  trust-store: "%6$s", trust-store-password: "%5$s", compress: true}""".formatted(Loopback.HOST, ports.get(0), ports.get(1), BrokerMain.USER, password, keyStore);
    }

    /** The active broker, if its backup holds all that it does. */
    Optional<Node> replicated() throws IOException {
        for (Node node : nodes) {
            String output = node.output();
            int last = output.lastIndexOf("role ");
            if (node.isAlive() && last >= 0 && output.startsWith(BrokerMain.Role.REPLICATED.line(), last)) {
                return Optional.of(node);
            }
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        nodes.forEach(Node::close);
        zooKeeper.shutdown();
    }

    private void makeCertificate() {
        ProcessBuilder keytool =
                new ProcessBuilder(tool("keytool"), "-keystore", keyStore.toString(), "-storepass", password);
        keytool.command()
                .addAll(List.of(
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=mq",
                        "-ext",
                        "san=ip:" + Loopback.HOST + ",dns:localhost"));
        Programs.run(keytool);
    }

    private ProcessBuilder program(int index) {
        ProcessBuilder program = new ProcessBuilder(
                tool("java"),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dlogback.configurationFile=io/millrace/rig/broker-log.xml",
                BrokerMain.class.getName());
        Map<String, String> environment = program.environment();
        environment.put("CLASSPATH", System.getProperty("java.class.path"));
        environment.put("MQ_HOST", Loopback.HOST);
        environment.put("MQ_PORT", ports.get(index).toString());
        environment.put("MQ_PEER_HOST", Loopback.HOST);
        environment.put("MQ_PEER_PORT", ports.get(1 - index).toString());
        environment.put("MQ_ZOOKEEPER", Loopback.HOST + ":" + zooKeeper.getLocalPort());
        environment.put("MQ_KEY_STORE", keyStore.toString());
        environment.put("MQ_TRUST_STORE", keyStore.toString());
        environment.put("MQ_STORE_PASSWORD", password);
        environment.put("MQ_CLUSTER_PASSWORD", password);
        environment.put(BrokerMain.PASSWORD_VARIABLE, password);
        return program;
    }

    private static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }
}
