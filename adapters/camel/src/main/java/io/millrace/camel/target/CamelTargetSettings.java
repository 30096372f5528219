package io.millrace.camel.target;

import io.millrace.camel.endpoint.EndpointSettings;
import io.millrace.camel.endpoint.EndpointUri;
import io.millrace.config.Secret;
import io.millrace.config.Setting;
import io.millrace.expressions.Expression;
import io.millrace.expressions.Template;
import io.millrace.messages.dispatch.Dispatcher;
import io.millrace.messages.settings.BodyFormat;
import io.millrace.messages.settings.Per;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of a {@code camel} target. */
public record CamelTargetSettings(
        @Setting(EndpointSettings.URI) EndpointUri uri,
        @Setting(COMPONENT) Map<String, Secret> component,
        @Setting(value = PER, orElse = "change") Per per,
        @Setting(FORMAT) @Nullable BodyFormat format,
        @Setting(BODY) Map<String, Expression> body,
        @Setting(XSLT) @Nullable Path xslt,
        @Setting(XSD) @Nullable Path xsd,

        @Setting(HEADERS) Map<String, Template> headers,

        @Setting(REFUSALS) List<String> refusals,

        @Setting(value = "The most exchanges at a time. Each row's changes keep their order.", orElse = "1")
        int concurrency)
        implements ExchangeSettings, EndpointSettings {

    public CamelTargetSettings {
        Dispatcher.requireConcurrency(concurrency);
    }
}
