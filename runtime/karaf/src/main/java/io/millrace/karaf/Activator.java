package io.millrace.karaf;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.karaf.log.core.LogService;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;

/** Runs Millrace for as long as the bundle is active. */
public final class Activator implements BundleActivator {
    private static final String DEPLOYMENT = "io.millrace.karaf.hosted.Deployment";
    private static final String AUDIT = "org.apache.activemq.audit";

    private @Nullable Millrace millrace;

    @Override
    public void start(BundleContext context) throws IOException, ReflectiveOperationException {
        quietenAudit(context);
        startJavasTimer();
        Settings settings = Settings.of(context::getProperty);
        Millrace started = new Libraries(Unpacked.of(context), settings.lib())
                .loadClass(DEPLOYMENT)
                .asSubclass(Millrace.class)
                .getConstructor(Settings.class)
                .newInstance(settings);
        millrace = started;
        context.registerService(Millrace.class, started, null);
    }

    @Override
    public void stop(BundleContext context) {
        // The loader stays open. Threads that are on their way out still load classes, and it is collected after them.
        requireNonNull(millrace).close();
        millrace = null;
    }

    /** Its one thread never ends, and keeps the class loaders of whatever code first needs it. */
    private static void startJavasTimer() {
        CompletableFuture.delayedExecutor(0, TimeUnit.SECONDS, Runnable::run).execute(() -> {});
    }

    /**
     * At INFO the broker's audit log holds every message. A feature that appends to the logging config can race with
     * Karaf's own write of that file and empty it, so this does what log:set does. Karaf keeps the level.
     */
    private static void quietenAudit(BundleContext context) {
        ServiceReference<LogService> reference = context.getServiceReference(LogService.class);
        LogService logs = reference == null ? null : context.getService(reference);
        if (logs != null && !logs.getLevel("ALL").containsKey(AUDIT)) {
            logs.setLevel(AUDIT, "WARN");
        }
    }
}
