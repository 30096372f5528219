package io.millrace.springboot.beans;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.mysql.MySql;
import io.millrace.postgresql.Postgres;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The keys of a database connection that a DataSource stands for. */
final class DataSources {
    /** The names of a class's properties. */
    private record Kind(String url, String driverProperties) {}

    private static final Kind SPRING = new Kind("url", "connectionProperties");

    // A subclass may log in some other way, with a token that expires, say.
    private static final Map<String, Kind> KINDS = Map.of(
            "com.zaxxer.hikari.HikariDataSource", new Kind("jdbcUrl", "dataSourceProperties"),
            "org.springframework.jdbc.datasource.DriverManagerDataSource", SPRING,
            "org.springframework.jdbc.datasource.SimpleDriverDataSource", SPRING);

    private DataSources() {}

    static Map<String, String> settings(String name, Object bean) {
        Object source = Wrappers.innermost(bean);
        Kind kind = KINDS.get(source.getClass().getName());
        if (kind == null) {
            throw ApplicationBeans.refusal(
                    name,
                    "is a " + source.getClass().getName() + ", and Millrace can read the address only of a"
                            + " HikariDataSource, a DriverManagerDataSource or a SimpleDriverDataSource");
        }
        if (!(Wrappers.property(source, kind.url) instanceof String url)) {
            throw ApplicationBeans.refusal(name, "has no JDBC URL");
        }
        Map<String, String> properties = new TreeMap<>();
        if (Wrappers.property(source, kind.driverProperties) instanceof Map<?, ?> given) {
            given.forEach((key, value) -> properties.put(key.toString(), value.toString()));
        }
        return ApplicationBeans.keys(
                "database",
                withProperties(name, anchored(url), properties),
                Wrappers.property(source, "username"),
                Wrappers.property(source, "password"));
    }

    /** The application's relative file name starts at the working directory, not at the config file. */
    private static String anchored(String url) {
        return List.of("jdbc:sqlite:", "jdbc:duckdb:").stream()
                .filter(prefix ->
                        url.startsWith(prefix) && url.substring(prefix.length()).matches("[^:?;]+"))
                .map(prefix -> prefix + Path.of(url.substring(prefix.length())).toAbsolutePath())
                .findFirst()
                .orElse(url);
    }

    /** None may be dropped, since one may be what turns TLS on. */
    private static String withProperties(String name, String url, Map<String, String> properties) {
        StringBuilder whole = new StringBuilder(url);
        properties.forEach((key, value) -> {
            // MariaDB's driver decodes nothing.
            if (!Postgres.accepts(url) && (!MySql.accepts(url) || value.contains("&"))) {
                throw ApplicationBeans.refusal(
                        name, "has the driver property " + key + ", which fits in no URL of Millrace's");
            }
            // Drivers differ in which goes first, so it is left to nobody's guess.
            if (url.contains("?" + key + "=") || url.contains("&" + key + "=")) {
                throw ApplicationBeans.refusal(name, "has " + key + " both in its URL and as a driver property");
            }
            whole.append(whole.indexOf("?") < 0 ? '?' : '&')
                    .append(key)
                    .append('=')
                    .append(Postgres.accepts(url) ? URLEncoder.encode(value, UTF_8) : value);
        });
        return whole.toString();
    }
}
