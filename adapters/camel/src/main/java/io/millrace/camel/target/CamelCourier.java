package io.millrace.camel.target;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.config.TargetRole;
import io.millrace.messages.body.Body;
import io.millrace.messages.body.Composer;
import io.millrace.messages.body.Draft;
import io.millrace.messages.body.HeaderTemplates;
import io.millrace.messages.dispatch.Courier;
import io.millrace.messages.dispatch.Outcome;
import io.millrace.problem.Problem;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.Exchange;

/** Sends each message as an exchange, and waits for it to complete. */
public final class CamelCourier implements Courier {
    private final ExchangeSettings settings;
    private final TargetRole role;
    private final Composer composer;
    private final HeaderTemplates templates;
    private final Recipient recipient;

    public CamelCourier(ExchangeSettings settings, TargetRole role, Supplier<Recipient> recipients) {
        this.settings = settings;
        this.role = role;
        this.composer = new Composer(settings, role);
        this.templates = new HeaderTemplates(settings.headers(), role);
        this.recipient = recipients.get();
    }

    @Override
    public Supplier<Outcome> prepare(Draft draft) {
        Body body = composer.writeAlone(draft);
        Map<String, Object> headers = new LinkedHashMap<>();
        draft.properties(role)
                .forEach((name, value) ->
                        headers.put("Millrace" + Character.toUpperCase(name.charAt(0)) + name.substring(1), value));
        headers.put("MillraceMessageId", draft.stableId(role, ""));
        headers.put(Exchange.CONTENT_TYPE, body.mediaType());
        headers.putAll(templates.render(draft, CamelCourier::escape));
        return () -> send(body.text(), headers);
    }

    @Override
    public void close() {
        recipient.close();
    }

    /** A row's text names no directory and no hidden file. */
    private static String escape(String header, String value) {
        if (!header.equalsIgnoreCase(Exchange.FILE_NAME) && !header.equalsIgnoreCase(Exchange.OVERRULE_FILE_NAME)) {
            return value;
        }
        String name = URLEncoder.encode(value, UTF_8).replace("+", "%20").replace("*", "%2A");
        return name.startsWith(".") ? "%2E" + name.substring(1) : name;
    }

    private Outcome send(String body, Map<String, Object> headers) {
        Throwable failure;
        try {
            failure = recipient.send(exchange -> {
                exchange.setProperty(Exchange.CHARSET_NAME, UTF_8.name());
                exchange.getIn().setBody(body);
                exchange.getIn().getHeaders().putAll(headers);
            });
        } catch (RuntimeException e) {
            failure = e;
        }
        if (failure == null) {
            return Outcome.DONE;
        }
        Problem problem = recipient.failed(failure);
        return isRefusal(failure)
                ? new Outcome.Refused(
                        Problem.lasting(
                                "camel-refused",
                                problem.cause(),
                                "Have the system accept it and run 'millrace resume', or set on-error: park to put such changes aside."))
                : new Outcome.Busy(problem, Duration.ZERO);
    }

    private boolean isRefusal(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .flatMap(cause -> Stream.<Class<?>>iterate(cause.getClass(), Objects::nonNull, Class::getSuperclass))
                .anyMatch(type -> settings.refusals().contains(type.getName())
                        || settings.refusals().contains(type.getSimpleName()));
    }
}
