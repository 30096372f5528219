package io.millrace.http.target;

import io.millrace.config.TargetRole;
import io.millrace.expressions.Expression;
import io.millrace.expressions.Subject;
import io.millrace.expressions.Template;
import io.millrace.http.client.Caller;
import io.millrace.http.client.Headers;
import io.millrace.http.client.Request;
import io.millrace.http.client.SoapVersion;
import io.millrace.messages.body.Body;
import io.millrace.messages.body.Composer;
import io.millrace.messages.body.Draft;
import io.millrace.messages.body.HeaderTemplates;
import io.millrace.messages.dispatch.Courier;
import io.millrace.messages.dispatch.Outcome;
import io.millrace.model.Change;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns each message into a request, or into two where a row moves to another address. */
final class HttpCourier implements Courier {
    private final HttpSettings settings;
    private final TargetRole role;
    private final Caller caller;
    private final Composer composer;
    private final HeaderTemplates headers;
    private final Paths paths;
    private final Verdicts verdicts;
    private final List<Template> pathOfRoute;

    HttpCourier(HttpSettings settings, TargetRole role, Caller caller) {
        this.settings = settings;
        this.role = role;
        this.caller = caller;
        this.composer = new Composer(settings, role);
        this.headers = new HeaderTemplates(settings.headers(), role);
        this.paths = new Paths(role);
        this.verdicts = new Verdicts(settings.retry(), caller);
        this.pathOfRoute = IntStream.rangeClosed(0, settings.ownRoute())
                .mapToObj(route -> settings.callOf(route).path())
                .toList();
    }

    /** With routes, the connection's bare URL is no place for what none of them takes. */
    static CallSettings callOf(HttpSettings settings, int route, Table table) {
        CallSettings call = settings.callOf(route);
        if (route > 0 && route == settings.ownRoute() && !call.namesACall()) {
            throw Problem.lasting(
                            "no-route",
                            "not every change of " + table.name() + " has a route",
                            "Add one, give the target a post, put or soap of its own, or drop them with a filter step.")
                    .exception();
        }
        return call;
    }

    @Override
    public boolean wants(Change change) {
        return !settings.skips(change.operation());
    }

    /** Two rows may share an address, if it is not made of their keys. */
    @Override
    public List<String> resources(Draft draft) {
        if (draft.route() == Draft.UNDECIDED) {
            return List.of();
        }
        CallSettings call = settings.callOf(draft.route());
        Template path = pathOfRoute.get(draft.route());
        Subject subject = draft.first().orElse(null);
        if (subject == null || (call.delete() == null && path.expressions().isEmpty())) {
            return call.put() == null ? List.of() : List.of(path.toString());
        }
        List<String> resources = new ArrayList<>();
        for (Template template : call.paths()) {
            if (!template.expressions().isEmpty()) {
                known(template, subject).ifPresent(resources::add);
                formerly(template, subject).ifPresent(resources::add);
            }
        }
        return resources;
    }

    @Override
    public Supplier<Outcome> prepare(Draft draft) {
        composer.requireRoute(draft);
        Subject subject = draft.first().orElse(null);
        CallSettings call = subject == null
                ? settings
                : callOf(settings, draft.route(), subject.change().table());
        Template delete = call.delete();
        if (subject != null && delete != null && subject.change() instanceof Change.Delete) {
            return exchange(draft, call, Request.withoutBody("DELETE", paths.render(delete, subject)));
        }
        requireExpressible(draft, call);
        Template template = pathOfRoute.get(draft.route());
        String path = subject == null ? template.toString() : paths.render(template, subject);
        Body body = composer.writeAlone(draft);
        String left = subject == null || delete == null ? null : addressLeft(delete, subject);
        if (subject != null && subject.change() instanceof Change.Update update) {
            requireWhole(
                    call,
                    left != null,
                    body.partial()
                            || (left != null
                                    && !describedByBody(draft)
                                    && update.after().hasAbsent()));
        }
        Supplier<Outcome> write = exchange(draft, call, request(call, path, body));
        if (left == null) {
            return write;
        }
        Supplier<Outcome> removal = exchange(draft, call, Request.withoutBody("DELETE", left));
        return () -> {
            Outcome removed = removal.get();
            return removed instanceof Outcome.Done ? write.get() : removed;
        };
    }

    @Override
    public void close() {
        caller.rest();
    }

    private Request request(CallSettings call, String path, Body body) {
        String action = call.soap();
        if (action == null) {
            return Request.of(call.method(), path, body.mediaType(), body.bytes());
        }
        if (!body.mediaType().endsWith("xml")) {
            throw Problem.lasting(
                            "invalid-xslt",
                            "the stylesheet does not give XML, which a SOAP envelope needs",
                            "Give its xsl:output the method xml.")
                    .exception();
        }
        SoapVersion version = caller.connection().soapVersion();
        return SoapVersion.of(body.namespace())
                .map(own -> own.request(path, action, body.bytes()))
                .orElseGet(() -> version.request(path, action, version.envelope(body.bytes())));
    }

    private Supplier<Outcome> exchange(Draft draft, CallSettings call, Request bare) {
        Request request = bare.with(headers.render(draft, (name, value) -> Headers.escape(value)))
                .with(Map.of(settings.idempotencyHeader(), draft.stableId(role, bare.method() + " " + bare.path())));
        boolean soap = call.soap() != null;
        boolean fixedPath = call.path().expressions().isEmpty();
        return () -> verdicts.of(request, caller.call(request), soap, fixedPath);
    }

    /** The address that an update takes its row away from, if it does. */
    private @Nullable String addressLeft(Template delete, Subject subject) {
        return formerly(delete, subject)
                .filter(former -> !former.equals(paths.render(delete, subject)))
                .orElse(null);
    }

    private Optional<String> formerly(Template template, Subject subject) {
        Row before = subject.change() instanceof Change.Update update ? update.before() : null;
        return before == null ? Optional.empty() : known(template, subject.withRow(before));
    }

    /** Empty if the values are not there; {@link #prepare} tells of that where it matters. */
    private Optional<String> known(Template template, Subject subject) {
        try {
            return Optional.of(paths.render(template, subject));
        } catch (ProblemException e) {
            return Optional.empty();
        }
    }

    private boolean describedByBody(Draft draft) {
        return !settings.bodyOf(draft.route()).body().isEmpty();
    }

    /** A request that stands for a row, or a body that does not name the operation, would bring a removed row back. */
    private void requireExpressible(Draft draft, CallSettings call) {
        Map<String, Expression> body = settings.bodyOf(draft.route()).body();
        for (Transaction part : draft.parts()) {
            for (Change change : part.changes()) {
                if (change.after() != null) {
                    continue;
                }
                boolean told = Stream.concat(body.values().stream(), settings.templates(draft.route()))
                        .anyMatch(text -> text.toString().contains("change.op"));
                boolean namesRow = call.delete() != null || !call.method().equals("POST");
                if (!told && (namesRow || !body.isEmpty())) {
                    String label = change.operation().label();
                    throw Problem.lasting(
                                    "no-request",
                                    "the target has no request for a " + label,
                                    (change instanceof Change.Delete ? "Give it a 'delete' path, put" : "Put")
                                            + " change.op in its body, or set " + label + "s: skip.")
                            .exception();
                }
            }
        }
    }

    private static void requireWhole(CallSettings call, boolean moves, boolean partial) {
        if (partial && (moves || call.put() != null)) {
            throw Problem.lasting(
                            "value-not-sent",
                            "the source left unchanged values out of this update, and the service would lose them because "
                                    + (moves ? "the row's address changes" : "PUT replaces the whole row"),
                            (moves ? "Have" : "Use patch, or have")
                                    + " the source send whole rows (on PostgreSQL, REPLICA IDENTITY FULL), or put a 'complete' step first.")
                    .exception();
        }
    }
}
