package io.millrace.springboot;

import io.millrace.configfile.Config;
import io.millrace.engine.Engine;
import io.millrace.engine.LegReport;
import io.millrace.host.Host;
import io.millrace.jms.artemis.ArtemisThreads;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;

/** Starts the legs after the application's beans, and stops them before any. */
final class MillraceLifecycle implements SmartLifecycle, ApplicationListener<ContextClosedEvent>, DisposableBean {
    private final Config config;
    private final Set<String> legs;
    private final ApplicationContext context;
    private volatile @Nullable Running running;

    private record Running(Engine engine, Host host) {}

    MillraceLifecycle(Config config, Set<String> legs, ApplicationContext context) {
        this.config = config;
        this.legs = legs;
        this.context = context;
    }

    /** None while it is stopped. */
    List<LegReport> reports() {
        Running now = running;
        return now == null ? List.of() : now.engine.reports();
    }

    @Override
    public synchronized void start() {
        Engine engine = new Engine(config, legs);
        running = new Running(engine, new Host(engine));
    }

    @Override
    public synchronized void stop() {
        Running now = running;
        running = null;
        if (now != null) {
            now.host.close();
        }
    }

    @Override
    public boolean isRunning() {
        return running != null;
    }

    /** Camel stops in the first phase, and the batch in hand still needs the application's route. */
    @Override
    public void onApplicationEvent(ContextClosedEvent event) {
        if (event.getApplicationContext().equals(context)) {
            stop();
        }
    }

    @Override
    public void destroy() {
        stop();
        config.broker().close();
        ArtemisThreads.endInVmPool();
    }
}
