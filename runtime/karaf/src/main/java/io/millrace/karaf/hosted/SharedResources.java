package io.millrace.karaf.hosted;

import io.millrace.jms.artemis.ArtemisThreads;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ServiceLoader;
import org.duckdb.DuckDBDriver;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What libraries keep for the life of a JVM, and would leave behind at each update of the bundle. */
final class SharedResources {
    private static final Logger LOG = LoggerFactory.getLogger(SharedResources.class);
    private static final ClassLoader OURS = SharedResources.class.getClassLoader();

    private SharedResources() {}

    /** DriverManager looks for drivers only once, which may have been before these were there. */
    static void take() {
        ServiceLoader.load(Driver.class, OURS)
                .forEach(driver -> LOG.debug("Loaded {}", driver.getClass().getName()));
    }

    static void release() {
        ArtemisThreads.endInVmPool();
        ArtemisThreads.endClientPools();
        DuckDBDriver.shutdownQueryCancelScheduler();
        DriverManager.drivers()
                .filter(driver -> OURS.equals(driver.getClass().getClassLoader()))
                .forEach(SharedResources::deregister);
    }

    private static void deregister(Driver driver) {
        try {
            DriverManager.deregisterDriver(driver);
        } catch (SQLException e) {
            LOG.warn("{} is still registered: {}", driver.getClass().getName(), e.toString());
        }
    }
}
