package io.millrace.springboot;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.boot.autoconfigure.jms.artemis.ArtemisAutoConfiguration;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.env.EnvironmentPostProcessor;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;

/**
 * Millrace puts Artemis's client and server on the class path, which Boot takes for a wish to have a ConnectionFactory
 * and a broker. Here it makes them only for an application that asks in its properties.
 */
public final class ArtemisDefaults
        implements EnvironmentPostProcessor, AutoConfigurationImportFilter, EnvironmentAware {
    private static final String ARTEMIS = "spring.artemis";

    private @Nullable Environment environment;

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment properties, SpringApplication application) {
        Map<String, Object> defaults = new HashMap<>();
        // At INFO the broker's audit log holds every message.
        defaults.put("logging.level.org.apache.activemq.audit", "warn");
        boolean wantsBroker = "embedded".equalsIgnoreCase(properties.getProperty(ARTEMIS + ".mode"))
                || hasAny(properties, ARTEMIS + ".embedded");
        if (hasAny(properties, ARTEMIS) && !wantsBroker) {
            defaults.put(ARTEMIS + ".embedded.enabled", "false");
        }
        properties.getPropertySources().addLast(new MapPropertySource("millraceDefaults", defaults));
    }

    @Override
    public void setEnvironment(Environment environment) {
        this.environment = environment;
    }

    @Override
    public boolean[] match(@Nullable String[] candidates, AutoConfigurationMetadata metadata) {
        boolean[] kept = new boolean[candidates.length];
        for (int index = 0; index < candidates.length; index++) {
            kept[index] = !ArtemisAutoConfiguration.class.getName().equals(candidates[index])
                    || hasAny(requireNonNull(environment), ARTEMIS);
        }
        return kept;
    }

    private static boolean hasAny(Environment properties, String prefix) {
        return Binder.get(properties)
                .bind(prefix, Bindable.mapOf(String.class, Object.class))
                .isBound();
    }
}
