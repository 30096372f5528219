package io.millrace.transform.service;

import io.millrace.expressions.Regex;
import io.millrace.http.client.Response;
import io.millrace.http.client.SoapAnswer;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import io.millrace.transform.lookup.Reference;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * Calls a SOAP operation for each key, as the service's WSDL describes it.
 *
 * @param parameters the names under {@code with}
 * @param paths what {@code take} reads of the result
 * @param notFound matches the answers and faults that say that there is nothing
 */
public record SoapReference(
        Service service,
        String name,
        List<String> parameters,
        List<String> paths,
        @Nullable Regex notFound) implements Reference {
    @Override
    public boolean asksAboutNull() {
        return true;
    }

    @Override
    public boolean untyped() {
        return true;
    }

    @Override
    public List<Problem> check() {
        try {
            described();
            return List.of();
        } finally {
            service.rest();
        }
    }

    @Override
    public Finder open() {
        return new Finder() {
            private @Nullable Described known;

            @Override
            public List<Answer> find(Question question, List<Row> keys) {
                Described described = known == null ? described() : known;
                known = described;
                return service.ask(question, keys, key -> call(described, key, question.result()));
            }

            @Override
            public void close() {
                service.rest();
            }
        };
    }

    private record Described(Wsdl.Operation operation, SoapRequest request) {}

    private Described described() {
        Wsdl.Operation operation = new Wsdl(service).operation(name);
        paths.forEach(path -> requireInResponse(operation.response(), Paths.of(Column.of(path, Kind.TEXT))));
        return new Described(operation, new SoapRequest(operation.request(), parameters));
    }

    /** A misspelt path would read as NULL for ever. It is followed as {@link Xml#value} follows it. */
    private static void requireInResponse(Schemas.Part response, List<String> steps) {
        Schemas.Part part = response;
        Set<String> wrappers = new HashSet<>();
        while (!steps.isEmpty()
                && part.child(steps.get(0)).isEmpty()
                && part.children().get().size() == 1
                && wrappers.add(part.listing())) {
            part = part.children().get().get(0);
        }
        for (String step : steps) {
            Schemas.Part parent = part;
            // The schema says nothing of what lies in an element that has no elements of its own.
            if (!parent.listing().isEmpty() && !step.matches("\\d+")) {
                part = parent.child(step)
                        .orElseThrow(() -> Wsdl.unusable(
                                "has no " + step + " in " + parent.name().getLocalPart(),
                                "Use these under 'take': " + parent.listing() + "."));
            }
        }
    }

    private Answer call(Described described, Row key, Table wanted) {
        Optional<byte[]> element = described.request.write(key);
        if (element.isEmpty()) {
            return Answer.failed(Problem.lasting(
                    "lookup-failed",
                    "a value holds a control character, which SOAP cannot carry",
                    "Take it out with a 'cleanse' step."));
        }
        Wsdl.Operation operation = described.operation;
        Response response = service.call(operation
                .version()
                .request("", operation.action(), operation.version().envelope(element.get())));
        SoapAnswer answer = SoapAnswer.of(response);
        if (mayMeanNotFound(answer, response) && notFound != null && notFound.isIn(response.text())) {
            return Answer.NOT_FOUND;
        }
        return switch (answer.meaning()) {
            case RESULT -> response.succeeded() ? result(response, wanted) : service.refusal(response);
            case SENDER_FAULT -> service.failed(fault(answer, key));
            case RECEIVER_FAULT -> throw service.unavailable(fault(answer, key));
            case SETUP_FAULT ->
                throw Problem.lasting(
                                "lookup-refused",
                                service.connection().describe() + " answered with " + fault(answer, key),
                                "Check the connection's login and soap-version.")
                        .exception();
            case NOT_SOAP -> {
                if (response.succeeded()) {
                    throw service.unavailable("something other than SOAP");
                }
                yield service.refusal(response);
            }
        };
    }

    /** SOAP sends its faults with status 500, also those that only say that there is nothing. */
    private static boolean mayMeanNotFound(SoapAnswer answer, Response response) {
        return switch (answer.meaning()) {
            case RESULT -> !Service.unanswered(response.status());
            case SENDER_FAULT, RECEIVER_FAULT -> response.status() == 500 || !Service.unanswered(response.status());
            case SETUP_FAULT, NOT_SOAP -> false;
        };
    }

    private Answer result(Response response, Table wanted) {
        Optional<Element> body = Xml.read(response).flatMap(envelope -> Xml.child(envelope, "Body"));
        if (body.isEmpty() || Xml.children(body.get()).isEmpty()) {
            return service.failed("an envelope that Millrace cannot read, such as a multipart or a very large one");
        }
        Element root = Xml.children(body.get()).get(0);
        Element inner = root;
        boolean attributes = Xml.hasOwnAttributes(inner);
        while (Xml.children(inner).size() == 1) {
            inner = Xml.children(inner).get(0);
            attributes |= Xml.hasOwnAttributes(inner);
        }
        if (Xml.children(inner).isEmpty() && inner.getTextContent().isBlank()) {
            return attributes
                    ? Paths.row(wanted, steps -> Xml.value(root, steps))
                            .map(Answer::found)
                            .orElseGet(() -> service.failed("attributes alone, none of which 'take' reads"))
                    : Answer.NOT_FOUND;
        }
        // The schema has these paths, so the answer has left them out for NULL.
        return Answer.found(Paths.row(
                        wanted,
                        steps -> new Paths.Found(true, Xml.value(root, steps).value()))
                .orElseThrow());
    }

    /** Services quote what they were sent, which a later step may mask. */
    private String fault(SoapAnswer answer, Row key) {
        String text = answer.fault();
        for (int part = 0; part < key.size(); part++) {
            String value = key.text(part);
            text = value == null || value.isBlank() ? text : text.replace(value, "***");
        }
        return "a SOAP fault\n" + service.caller().shown(text);
    }
}
