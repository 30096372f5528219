package io.millrace.karaf;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Runs Millrace for as long as the bundle is active. */
public final class Activator implements BundleActivator {
    private static final String DEPLOYMENT = "io.millrace.karaf.hosted.Deployment";

    private @Nullable Millrace millrace;

    @Override
    public void start(BundleContext context) throws IOException, ReflectiveOperationException {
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
}
