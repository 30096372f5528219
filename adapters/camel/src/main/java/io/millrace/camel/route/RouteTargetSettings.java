package io.millrace.camel.route;

import io.millrace.camel.target.ExchangeSettings;
import io.millrace.config.Setting;
import io.millrace.expressions.Expression;
import io.millrace.expressions.Template;
import io.millrace.messages.settings.BodyFormat;
import io.millrace.messages.settings.Per;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of a {@code route} target. */
public record RouteTargetSettings(
        @Setting(value = PER, orElse = "change") Per per,
        @Setting(FORMAT) @Nullable BodyFormat format,
        @Setting(BODY) Map<String, Expression> body,
        @Setting(XSLT) @Nullable Path xslt,
        @Setting(XSD) @Nullable Path xsd,
        @Setting(HEADERS) Map<String, Template> headers,
        @Setting(REFUSALS) List<String> refusals)
        implements ExchangeSettings {}
