package io.millrace.springboot.beans;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.activemq.artemis.core.remoting.impl.netty.TransportConstants.DEFAULT_HOST;
import static org.apache.activemq.artemis.core.remoting.impl.netty.TransportConstants.DEFAULT_PORT;
import static org.apache.activemq.artemis.core.remoting.impl.netty.TransportConstants.HOST_PROP_NAME;
import static org.apache.activemq.artemis.core.remoting.impl.netty.TransportConstants.PORT_PROP_NAME;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnectorFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** The keys of a broker that a ConnectionFactory stands for: its hosts, their TLS settings, and its login. */
final class ConnectionFactories {
    private ConnectionFactories() {}

    static Map<String, String> settings(String name, Object bean) {
        Object inner = Wrappers.innermost(bean);
        if (!(inner instanceof ActiveMQConnectionFactory factory)) {
            throw ApplicationBeans.refusal(
                    name,
                    "is a " + inner.getClass().getName()
                            + ", and Millrace can read the address only of Artemis's ActiveMQConnectionFactory");
        }
        List<TransportConfiguration> connectors = Stream.ofNullable(factory.getStaticConnectors())
                .flatMap(Stream::of)
                .toList();
        if (connectors.isEmpty() || !connectors.stream().allMatch(ConnectionFactories::isTcp)) {
            throw ApplicationBeans.refusal(
                    name, "finds its broker by discovery or within the JVM, not at a tcp:// URL");
        }
        List<String> queries =
                connectors.stream().map(ConnectionFactories::query).distinct().toList();
        if (queries.size() > 1) {
            throw ApplicationBeans.refusal(name, "has hosts with different settings");
        }
        // Artemis gives the first host's settings to the others.
        List<String> hosts = new ArrayList<>(
                connectors.stream().map(ConnectionFactories::host).toList());
        hosts.set(0, hosts.get(0) + queries.get(0));
        String url = hosts.size() == 1 ? hosts.get(0) : "(" + String.join(",", hosts) + ")";
        return ApplicationBeans.keys("artemis", url, factory.getUser(), factory.getPassword());
    }

    private static boolean isTcp(TransportConfiguration connector) {
        return NettyConnectorFactory.class.getName().equals(connector.getFactoryClassName());
    }

    private static String host(TransportConfiguration connector) {
        Map<String, Object> parameters = connector.getParams();
        String host = parameters.getOrDefault(HOST_PROP_NAME, DEFAULT_HOST).toString();
        return "tcp://" + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":"
                + parameters.getOrDefault(PORT_PROP_NAME, DEFAULT_PORT);
    }

    private static String query(TransportConfiguration connector) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        new TreeMap<>(connector.getParams()).forEach((key, value) -> {
            if (!key.equals(HOST_PROP_NAME) && !key.equals(PORT_PROP_NAME)) {
                // Artemis decodes a value twice.
                query.add(key + "=" + URLEncoder.encode(value.toString(), UTF_8).replace("%", "%25"));
            }
        });
        return query.toString();
    }
}
