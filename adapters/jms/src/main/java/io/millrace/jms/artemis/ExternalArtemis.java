package io.millrace.jms.artemis;

import io.millrace.config.Secret;
import io.millrace.config.Switchboard;
import io.millrace.jms.provider.JmsProvider;
import io.millrace.jms.provider.QueueUse;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.core.remoting.impl.netty.TransportConstants;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An Artemis broker that others run. */
final class ExternalArtemis implements JmsProvider {
    private static final Logger LOG = LoggerFactory.getLogger(ExternalArtemis.class);
    // A frozen owner loses its queues after this long, and not after the default minute.
    private static final Duration TIME_TO_LIVE = Duration.ofSeconds(4);
    private static final Duration PING = Duration.ofSeconds(1);
    private static final String OWN_SETTINGS = """
            <address-setting match="%1$s">
              <max-delivery-attempts>-1</max-delivery-attempts>
              <redelivery-delay>0</redelivery-delay>
              <expiry-delay>-1</expiry-delay>
              <max-expiry-delay>-1</max-expiry-delay>
              <auto-delete-queues>false</auto-delete-queues>
              <default-purge-on-no-consumers>false</default-purge-on-no-consumers>
              <address-full-policy>PAGE</address-full-policy>
            </address-setting>
            <journal-buffer-timeout>100000</journal-buffer-timeout> <!-- optional: quicker commits on a fast disk -->
            rights on %1$s: send, consume, createAddress, createDurableQueue; to remove them, deleteDurableQueue and deleteAddress
            optional right on %1$s, for commands to reach other machines: createNonDurableQueue
            optional rights on %2$s.#, to verify settings and measure backlogs: manage, createAddress, createNonDurableQueue, send, consume
            """.formatted(OwnQueues.MATCH, Management.ADDRESS);

    private final ArtemisConnection settings;
    private final @Nullable BrokerPair pair;
    private final AtomicBoolean warned = new AtomicBoolean();

    ExternalArtemis(ArtemisConnection settings) {
        this.settings = settings;
        List<String> urls = settings.urls();
        this.pair = urls.size() == 1 ? null : new BrokerPair(describe(), urls, this::connect);
    }

    @Override
    public String describe() {
        return "Artemis at " + settings;
    }

    @Override
    public String ownQueue(String... parts) {
        return OwnQueues.name(parts);
    }

    @Override
    public ArtemisLink connect() {
        return connectToActive(true);
    }

    @Override
    public Optional<Switchboard> switchboard() {
        return Optional.of(new ArtemisSwitchboard(() -> connectToActive(false)));
    }

    @Override
    public boolean compresses() {
        return settings.compress();
    }

    @Override
    public void close() {
        if (pair != null) {
            pair.close();
        }
    }

    @Override
    public List<Problem> check(List<QueueUse> queues) {
        try (ArtemisLink link = connect()) {
            return queues.stream()
                    .flatMap(queue -> link.risks(queue).stream())
                    .distinct()
                    .toList();
        } catch (ProblemException e) {
            return e.problems();
        }
    }

    @Override
    public List<String> plan(List<QueueUse> queues) {
        List<String> lines = new ArrayList<>();
        for (QueueUse queue : queues) {
            lines.add("queue " + queue.name() + ": durable, anycast"
                    + switch (queue.role()) {
                        case CHECKPOINT, STREAM -> ", exclusive, max-consumers=1";
                        case TARGET ->
                            "; needs the right send, createAddress and createDurableQueue if it is missing, and a full policy other than DROP";
                        case SOURCE -> "; needs the right consume, max-delivery-attempts=-1 and no redelivery-delay";
                    });
        }
        lines.add("needed in broker.xml:");
        lines.addAll(OWN_SETTINGS.lines().toList());
        return lines;
    }

    private ArtemisLink connectToActive(boolean proven) {
        return pair == null ? connect(settings.urls().get(0), null) : pair.connect(proven);
    }

    private ArtemisLink connect(String url, @Nullable Duration answer) {
        ActiveMQConnectionFactory factory = factory(url);
        if (answer != null) {
            factory.setCallTimeout(answer.toMillis());
        }
        return new ArtemisLink(
                "Artemis at " + ArtemisConnection.hosts(url),
                factory,
                session -> new Management(session, this::warnOfBlindness));
    }

    private ActiveMQConnectionFactory factory(String url) {
        ActiveMQConnectionFactory factory;
        try {
            factory = new ActiveMQConnectionFactory(url);
        } catch (RuntimeException e) {
            // Without its origin, which quotes the URL with any key store's password.
            throw Problem.lasting(
                            "broker-url",
                            "the url of " + describe() + " has parameters that the Artemis client cannot read",
                            "Write them as in tcp://host:61617?sslEnabled=true&trustStorePath=/etc/trust.p12.")
                    .exception();
        }
        if (settings.user() != null) {
            factory.setUser(settings.user());
        }
        if (settings.password() != null) {
            factory.setPassword(settings.password().reveal());
        }
        // A broker hangs up on a frame over 128KB, so the default must stand.
        factory.setMinLargeMessageSize(ActiveMQClient.DEFAULT_MIN_LARGE_MESSAGE_SIZE);
        factory.setConnectionTTL(TIME_TO_LIVE.toMillis());
        factory.setClientFailureCheckPeriod(PING.toMillis());
        factory.setUseTopologyForLoadBalancing(false);
        for (TransportConfiguration connector : factory.getStaticConnectors()) {
            connector.getParams().putIfAbsent(TransportConstants.NETTY_CONNECT_TIMEOUT, TIME_TO_LIVE.toMillis());
            connector.getParams().putAll(trust());
        }
        return factory;
    }

    private Map<String, Object> trust() {
        Path store = settings.trustStore();
        if (store == null) {
            return Map.of();
        }
        Secret secret = settings.trustStorePassword();
        String password = secret == null ? "" : secret.reveal();
        // The client would say no more than that it cannot connect.
        try {
            KeyStore.getInstance(store.toFile(), password.isEmpty() ? null : password.toCharArray());
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw Problem.lasting(
                            "trust-store",
                            "the trust store " + store + " cannot be read: " + e.getMessage(),
                            "Name a PKCS12 or JKS file, as made by 'keytool -importcert', and give its trust-store-password.")
                    .exception(e);
        }
        Map<String, Object> parameters = new HashMap<>();
        parameters.put(TransportConstants.SSL_ENABLED_PROP_NAME, true);
        parameters.put(TransportConstants.TRUSTSTORE_PATH_PROP_NAME, store.toString());
        if (!password.isEmpty()) {
            parameters.put(TransportConstants.TRUSTSTORE_PASSWORD_PROP_NAME, password);
        }
        return parameters;
    }

    private void warnOfBlindness() {
        if (!warned.getAndSet(true)) {
            LOG.warn(
                    "{} does not show its address settings to this user; make sure that it has those that 'millrace plan' prints",
                    describe());
        }
    }
}
