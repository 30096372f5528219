package io.millrace.karaf.hosted;

import io.millrace.karaf.Millrace;
import io.millrace.karaf.Settings;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Does everything on one thread of its own. The threads that this one starts inherit its class loader, and Karaf's are
 * left with no thread-local value that would keep the classes from being unloaded.
 */
public final class Deployment implements Millrace {
    private static final Duration LOOK = Duration.ofMillis(500);

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread made = new Thread(work, "millrace");
        made.setContextClassLoader(Deployment.class.getClassLoader());
        return made;
    });
    private final ConfigFollower follower;

    public Deployment(Settings settings) {
        this.follower = new ConfigFollower(settings);
        thread.execute(SharedResources::take);
        var unused = thread.scheduleWithFixedDelay(follower::look, 0, LOOK.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public Status status() {
        return CompletableFuture.supplyAsync(follower::status, thread).join();
    }

    @Override
    public void close() {
        Runnable last = () -> {
            thread.shutdown();
            follower.stop();
            SharedResources.release();
        };
        CompletableFuture.runAsync(last, thread).join();
    }
}
