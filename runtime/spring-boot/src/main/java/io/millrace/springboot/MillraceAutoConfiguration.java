package io.millrace.springboot;

import io.millrace.camel.route.MillraceComponent;
import io.millrace.camel.route.RouteTarget;
import io.millrace.configfile.Config;
import io.millrace.configfile.ConfigFile;
import io.millrace.configfile.Plugins;
import io.millrace.configfile.Target;
import io.millrace.engine.LegIds;
import io.millrace.springboot.beans.ApplicationBeans;
import java.nio.file.Path;
import org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.io.ApplicationResourceLoader;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.Resource;

/** The beans that the starter adds. None is a DataSource, a ConnectionFactory or a CamelContext. */
@AutoConfiguration
@ConditionalOnProperty(name = "millrace.enabled", matchIfMissing = true)
@EnableConfigurationProperties(MillraceProperties.class)
public class MillraceAutoConfiguration {
    private static final String CLASS_PATH = "classpath:";

    @Bean
    Config millraceConfig(MillraceProperties properties, ApplicationContext context) {
        String location = properties.config();
        Resource content =
                ApplicationResourceLoader.get(context.getClassLoader()).getResource(location);
        // The class path is rebuilt or packed, so state and relative paths belong in the working directory.
        Path file = location.startsWith(CLASS_PATH)
                ? Path.of(String.valueOf(content.getFilename()))
                : Path.of(location.replaceFirst("^file:", ""));
        return ConfigFile.read(
                file, content::getInputStream, System.getenv(), Plugins.installed(), new ApplicationBeans(context));
    }

    @Bean
    MillraceLifecycle millraceLifecycle(Config config, MillraceProperties properties, ApplicationContext context) {
        return new MillraceLifecycle(config, LegIds.pick(config, properties.only()), context);
    }

    /** Camel finds a component by its bean's name. */
    @Bean(MillraceComponent.SCHEME)
    MillraceComponent millraceComponent(Config config) {
        return new MillraceComponent(config.pipelines().stream()
                .flatMap(pipeline -> pipeline.targets().stream())
                .map(Target::definition)
                .filter(RouteTarget.class::isInstance)
                .map(RouteTarget.class::cast)
                .toList());
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.actuate.autoconfigure.health.HealthEndpointAutoConfiguration")
    static class Actuator {
        @Bean
        @ConditionalOnEnabledHealthIndicator("millrace")
        LegsHealth millraceHealthIndicator(MillraceLifecycle lifecycle) {
            return new LegsHealth(lifecycle);
        }
    }
}
