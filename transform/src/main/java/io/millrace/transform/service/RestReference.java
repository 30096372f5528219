package io.millrace.transform.service;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import io.millrace.expressions.Regex;
import io.millrace.http.client.Addresses;
import io.millrace.http.client.Request;
import io.millrace.http.client.Response;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.transform.lookup.Reference;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * Gets a resource for each key, and reads its JSON or XML.
 *
 * @param literals the path's text around the key's parts
 * @param notFound matches the bodies that say that there is nothing, but none of a failure
 */
public record RestReference(
        Service service, List<String> literals, @Nullable Regex notFound) implements Reference {
    private static final int LARGEST_EXPONENT = 1000;
    private static final Set<String> NO_SEGMENT = Set.of("", ".", "..");
    private static final Pattern INDEX = Pattern.compile("\\d{1,9}");
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);

    @Override
    public boolean asksAboutNull() {
        return false;
    }

    @Override
    public boolean untyped() {
        return true;
    }

    @Override
    public List<Problem> check() {
        return service.caller().check();
    }

    @Override
    public Finder open() {
        return new Finder() {
            @Override
            public List<Answer> find(Question question, List<Row> keys) {
                return service.ask(question, keys, key -> get(key, question.result()));
            }

            @Override
            public void close() {
                service.rest();
            }
        };
    }

    private Answer get(Row key, Table wanted) {
        StringBuilder path = new StringBuilder(literals.get(0));
        for (int part = 0; part < key.size(); part++) {
            String value = requireNonNull(key.text(part));
            // With such a segment the path would name another resource.
            if (path.indexOf("?") < 0 && NO_SEGMENT.contains(value)) {
                return Answer.NOT_FOUND;
            }
            path.append(Addresses.escape(value)).append(literals.get(part + 1));
        }
        Response response = service.call(Request.withoutBody("GET", path.toString())
                .with(Map.of("Accept", "application/json, application/xml;q=0.9")));
        int status = response.status();
        // A web server whose application is down answers 404 too, but with a page.
        boolean page = response.header("Content-Type").toLowerCase(Locale.ROOT).contains("html");
        boolean missing = status == 404 || status == 410;
        String text = response.text().replaceFirst("^\uFEFF", "").strip();
        boolean failure = Service.unanswered(status) || (page && !missing && text.startsWith("<"));
        if ((!failure && notFound != null && notFound.isIn(response.text())) || status == 204 || (missing && !page)) {
            return Answer.NOT_FOUND;
        }
        if (!response.succeeded()) {
            return service.refusal(response);
        }
        if (!response.whole()) {
            return service.failed("more than Millrace reads of an answer");
        }
        if (!text.startsWith("<")) {
            return fromJson(text, wanted);
        }
        Element root = (page ? Optional.<Element>empty() : Xml.read(response)).orElseThrow(this::unreadable);
        return taken(wanted, steps -> Xml.value(root, steps));
    }

    private Answer fromJson(String text, Table wanted) {
        JsonNode root;
        try {
            root = JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw unreadable();
        }
        if (root.isMissingNode()) {
            throw unreadable();
        }
        if (root.isNull() || (root.isContainerNode() && root.isEmpty())) {
            return Answer.NOT_FOUND;
        }
        // A search gives a list, whose only item is meant unless the expressions index it.
        boolean unwraps = root.isArray()
                && wanted.columns().stream()
                        .map(Paths::of)
                        .allMatch(steps ->
                                !steps.isEmpty() && !INDEX.matcher(steps.get(0)).matches());
        if (unwraps && root.size() > 1) {
            return Answer.among(Collections.nCopies(root.size(), Row.of()));
        }
        return taken(wanted, steps -> value(unwraps ? root.get(0) : root, steps));
    }

    private Answer taken(Table wanted, Function<List<String>, Paths.Found> values) {
        return Paths.row(wanted, values)
                .map(Answer::found)
                .orElseGet(() -> service.failed("none of the fields that 'take' reads"));
    }

    private static Paths.Found value(JsonNode root, List<String> steps) {
        JsonNode node = root;
        for (String step : steps) {
            if (node.isNull() || (node.isArray() && node.isEmpty())) {
                return new Paths.Found(true, null);
            }
            node = node.isArray() && INDEX.matcher(step).matches()
                    ? node.path(Integer.parseInt(step))
                    : node.path(step);
        }
        if (node.isMissingNode() || node.isNull()) {
            return new Paths.Found(node.isNull(), null);
        }
        if (node.isBigDecimal() && Math.abs((long) node.decimalValue().scale()) <= LARGEST_EXPONENT) {
            return new Paths.Found(true, node.decimalValue().toPlainString());
        }
        return new Paths.Found(true, node.isContainerNode() ? node.toString() : node.asText());
    }

    private ProblemException unreadable() {
        return service.unavailable("neither JSON nor XML");
    }
}
