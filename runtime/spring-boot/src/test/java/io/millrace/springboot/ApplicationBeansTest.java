package io.millrace.springboot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.millrace.configfile.Beans;
import io.millrace.configfile.Config;
import io.millrace.configfile.ConfigFile;
import io.millrace.configfile.Plugins;
import io.millrace.springboot.beans.ApplicationBeans;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.support.StaticListableBeanFactory;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.UserCredentialsDataSourceAdapter;
import org.springframework.jms.connection.CachingConnectionFactory;

class ApplicationBeansTest {
    private static final String CONFIG = """
            connections: {shop: {bean: shop, user: cdc}}
            broker: {bean: esb}
            pipelines:
              orders:
                source: {type: log, connection: shop, tables: [orders]}
                targets: {app: route}
            """;

    @Test
    void poolGivesItsAddressLoginAndDriverProperties() {
        HikariDataSource pool = pool("jdbc:postgresql://db/shop?sslmode=verify-full");
        pool.addDataSourceProperty("sslrootcert", "/etc/a&b.pem");

        assertThat(settings(new LazyConnectionDataSourceProxy(pool)))
                .isEqualTo(Map.of(
                        "type", "database",
                        "url", "jdbc:postgresql://db/shop?sslmode=verify-full&sslrootcert=%2Fetc%2Fa%26b.pem",
                        "user", "app",
                        "password", "a${b}"));
    }

    @Test
    void relativeFileIsTheApplicationsOwn() {
        assertThat(settings(new DriverManagerDataSource("jdbc:sqlite:shop.db")))
                .containsEntry("url", "jdbc:sqlite:" + Path.of("shop.db").toAbsolutePath());
    }

    @Test
    void cachingFactoryGivesHostsAndTlsButNotItsReconnection() {
        for (String hosts : List.of("tcp://one:1?sslEnabled=true&", "(tcp://one:1?sslEnabled=true,tcp://two:2)?")) {
            ActiveMQConnectionFactory given = new ActiveMQConnectionFactory(hosts + "reconnectAttempts=-1");
            Stream.of(given.getStaticConnectors())
                    .forEach(host -> host.getParams().put("trustStorePassword", "a+b &%2,(é)#="));

            ActiveMQConnectionFactory taken = new ActiveMQConnectionFactory(
                    settings(new CachingConnectionFactory(given)).get("url"));

            assertThat(Stream.of(taken.getStaticConnectors()).map(TransportConfiguration::getParams))
                    .isEqualTo(Stream.of(given.getStaticConnectors())
                            .map(TransportConfiguration::getParams)
                            .toList());
            assertThat(taken.getReconnectAttempts()).isZero();
        }
    }

    @Test
    void beanWhoseAddressOrLoginIsUncertainIsRefusedByName() {
        HikariDataSource oracle = pool("jdbc:oracle:thin:@db:1521/shop");
        oracle.addDataSourceProperty("oracle.net.encryption_client", "REQUIRED");

        assertThatThrownBy(() -> settings(oracle)).hasMessageContaining("oracle.net.encryption_client");
        assertThatThrownBy(() -> settings(new HikariDataSource())).hasMessageContaining("has no JDBC URL");
        assertThatThrownBy(() -> settings(new UserCredentialsDataSourceAdapter()))
                .hasMessageContaining("is a org.springframework.jdbc.datasource.UserCredentialsDataSourceAdapter");
        assertThatThrownBy(() -> settings(new ActiveMQConnectionFactory("vm://0")))
                .hasMessageContaining("within the JVM");
    }

    @Test
    void configTakesBeansWhosePasswordsLookLikeVariables() {
        Config config = read(new ApplicationBeans(new StaticListableBeanFactory(Map.of(
                "shop",
                pool("jdbc:postgresql://db/shop"),
                "esb",
                new ActiveMQConnectionFactory("tcp://esb:61616", "app", "$${c}")))));

        assertThat(config.broker().describe()).contains("tcp://esb:61616");
        assertThat(config.pipelines().get(0).source().describe()).contains("jdbc:postgresql://db/shop");
    }

    @Test
    void commandSaysThatItHasNoBeans() {
        assertThatThrownBy(() -> read(Beans.NONE))
                .hasMessageContaining("millrace.yaml:2: broker.bean: only a Spring Boot application has beans");
    }

    private static Config read(Beans beans) {
        return ConfigFile.read(
                Path.of("millrace.yaml"),
                () -> new ByteArrayInputStream(CONFIG.getBytes(StandardCharsets.UTF_8)),
                Map.of(),
                Plugins.installed(),
                beans);
    }

    private static HikariDataSource pool(String url) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setUsername("app");
        pool.setPassword("a${b}");
        return pool;
    }

    private static Map<String, String> settings(Object bean) {
        return new ApplicationBeans(new StaticListableBeanFactory(Map.of("mine", bean))).settings("mine");
    }
}
