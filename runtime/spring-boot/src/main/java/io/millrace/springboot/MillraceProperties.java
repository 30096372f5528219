package io.millrace.springboot;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Described for editors in {@code spring-configuration-metadata.json}. */
@ConfigurationProperties("millrace")
record MillraceProperties(
        @DefaultValue("millrace.yaml") String config,
        @DefaultValue List<String> only) {}
