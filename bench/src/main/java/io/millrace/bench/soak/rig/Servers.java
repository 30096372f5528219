package io.millrace.bench.soak.rig;

import io.millrace.bench.harness.Database;
import io.millrace.jdbc.local.Loopback;
import io.millrace.jdbc.log.Relay;
import io.millrace.mysql.local.Flavor;
import io.millrace.mysql.local.LocalDatabase;
import io.millrace.mysql.local.LocalMySql;
import io.millrace.postgresql.local.LocalPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Everything that Millrace connects to, each behind a relay. */
public final class Servers implements AutoCloseable {
    public final LocalPostgres postgres = LocalPostgres.create(
            Map.of("shared_buffers", "32MB", "fsync", "off", "max_wal_size", "64MB", "min_wal_size", "32MB"));
    public final Database shop = new Database(postgres, "shop");
    public final Database dw = new Database(postgres, "dw");
    public final Service service = new Service();
    public final LocalMySql mysql;
    public final LocalDatabase billing;
    public final LocalDatabase mart;
    public final Artemis artemis;
    /** By the config's variable that holds its address. */
    public final Map<String, Relay> relays = new TreeMap<>();

    public Servers(Flavor flavor, Path directory) throws Exception {
        postgres.createDatabase(shop.name());
        postgres.createDatabase(dw.name());
        mysql = LocalMySql.create(
                flavor, List.of("--innodb-buffer-pool-size=64M", "--performance-schema=0", "--max-binlog-size=8M"));
        billing = mysql.createDatabase("billing");
        mart = mysql.createDatabase("mart");
        artemis = new Artemis(directory.resolve("artemis"));
        relays.put("POSTGRESQL_SOURCE", new Relay(postgres.port()));
        relays.put("POSTGRESQL_TARGET", new Relay(postgres.port()));
        relays.put("MYSQL_SOURCE", new Relay(mysql.port()));
        relays.put("MYSQL_TARGET", new Relay(mysql.port()));
        relays.put("ARTEMIS", new Relay(artemis.port()));
        relays.put("SERVICE", new Relay(service.port()));
    }

    /** The config's variables. */
    public Map<String, String> environment() {
        Map<String, String> variables =
                new HashMap<>(Map.of("POSTGRESQL_PASSWORD", postgres.password(), "MYSQL_PASSWORD", mysql.password()));
        relays.forEach((name, relay) -> variables.put(name, Loopback.HOST + ":" + relay.port()));
        return variables;
    }

    @Override
    public void close() throws IOException {
        try (postgres;
                mysql;
                artemis;
                service) {
            for (Relay relay : relays.values()) {
                relay.close();
            }
        }
    }
}
