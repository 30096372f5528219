package io.millrace.console;

import io.millrace.config.Secret;
import io.millrace.engine.LegReport;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Calls one running process. */
public final class ApiClient {
    private final Wire wire;
    private final Identity identity;
    private final @Nullable Registration registration;

    ApiClient(Registration process) {
        this(
                new LoopbackWire(process.port(), new Secret(process.token())),
                Identity.of(process.pid(), new Secret(process.token()), process.legs(), "this machine"),
                process);
    }

    /** @param registration null for a process that does not use this state directory */
    ApiClient(Wire wire, Identity identity, @Nullable Registration registration) {
        this.wire = wire;
        this.identity = identity;
        this.registration = registration;
    }

    public String place() {
        return identity.place();
    }

    public boolean isLocal() {
        return registration != null;
    }

    boolean isSameAs(ApiClient other) {
        return identity.id().equals(other.identity.id());
    }

    /** Whether the process runs any of the legs. */
    public boolean runsAny(Collection<String> legs) {
        return !Collections.disjoint(identity.legs(), legs);
    }

    /** Empty if its console is turned off. */
    public Optional<Secret> consoleLink() {
        return Optional.ofNullable(registration).map(Registration::console).map(Secret::new);
    }

    public List<LegReport> status() {
        return answers(Calls.STATUS, Map.of());
    }

    /** For a call that has no notes. */
    public <R, A> List<A> answers(Call<R, A> call, R request) {
        List<A> answers = new ArrayList<>();
        ask(call, request, Reply.of(answers::add, note -> {}));
        return answers;
    }

    /** Returns when the request has been carried out. */
    public <R, A> void ask(Call<R, A> call, R request, Reply<A> reply) {
        AtomicBoolean done = new AtomicBoolean();
        try {
            wire.call(call.path(), Json.write(request), call.silence(), line -> done.set(pass(line, call, reply)));
        } catch (IOException e) {
            if (!done.get()) {
                throw silent().exception(e);
            }
        }
        if (!done.get()) {
            throw silent().exception();
        }
    }

    /** Returns whether the line is the last. */
    private <A> boolean pass(String line, Call<?, A> call, Reply<A> reply) {
        Event<A> event;
        try {
            event = Json.readEvent(line, call.answer());
        } catch (IOException e) {
            throw silent().exception(e);
        }
        ProblemException.throwIfAny(Objects.requireNonNullElse(event.problems(), List.of()));
        Optional.ofNullable(event.answer()).ifPresent(reply::answer);
        Optional.ofNullable(event.note()).ifPresent(reply::note);
        reply.alive();
        return event.done() != null;
    }

    private Problem silent() {
        return Problem.passing(
                "no-answer",
                "Millrace's " + place() + " has ended or does not answer",
                "See whether it is running, and read its log.");
    }
}
