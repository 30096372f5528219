package io.millrace.cli;

import io.millrace.engine.Engine;
import io.millrace.engine.Scheduler;
import io.millrace.host.Host;
import java.util.List;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/**
 * The Spring Boot application that hosts an engine. Its bean is declared here rather than found by auto-configuration,
 * which would cost seconds at every start.
 */
final class Application implements AutoCloseable {
    private final Host host;
    private final ConfigurableApplicationContext context;

    /** Spring Boot wants a class to start from. */
    static final class Beans {}

    /** For a command that runs legs for as long as it needs them. */
    Application(Engine engine) {
        this(engine, Scheduler.Mode.ERRAND);
    }

    /** Returns once the legs have been started. */
    Application(Engine engine, Scheduler.Mode mode) {
        engine.scheduler().mode(mode);
        host = new Host(engine);
        SpringApplication spring = new SpringApplication(Beans.class);
        spring.setApplicationContextFactory(type -> new GenericApplicationContext());
        spring.setWebApplicationType(WebApplicationType.NONE);
        spring.setBannerMode(Banner.Mode.OFF);
        spring.setLogStartupInfo(false);
        spring.setRegisterShutdownHook(false);
        // The standard listeners would replace our logging and read any application.yaml that lies about.
        spring.setListeners(List.of());
        spring.setInitializers(List.<ApplicationContextInitializer<GenericApplicationContext>>of(
                beans -> beans.registerBean(Host.class, () -> host)));
        this.context = spring.run();
    }

    Host host() {
        return host;
    }

    @Override
    public void close() {
        context.close();
    }
}
