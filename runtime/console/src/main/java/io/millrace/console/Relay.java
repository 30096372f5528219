package io.millrace.console;

import io.millrace.config.Switchboard;
import io.millrace.engine.Engine;
import io.millrace.leg.Leg;
import io.millrace.problem.ProblemException;
import io.millrace.stored.StoredFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Both ends of the API's calls between machines, through the broker's {@link Switchboard}. */
public final class Relay {
    private static final StoredFormat<Envelope> ENVELOPE = new StoredFormat<>("call", 1, Envelope.class);
    private static final StoredFormat<Identity> IDENTITY = new StoredFormat<>("process", 1, Identity.class);
    private static final String WHO = "who";
    private static final Logger LOG = LoggerFactory.getLogger(Relay.class);

    private final Switchboard switchboard;

    record Envelope(String path, String request) {}

    public Relay(Switchboard switchboard) {
        this.switchboard = switchboard;
    }

    /** Lets other machines call this process, and its refreshes reach their legs, until the result is closed. */
    public AutoCloseable join(Engine engine, ApiServer api) {
        Set<String> legs = engine.legs().stream().map(Leg::id).collect(Collectors.toSet());
        Wire own = new LoopbackWire(api.port(), api.token());
        engine.reachOthersBy(leg -> new RemoteLeg(leg, this));
        return switchboard.attach((text, lines) -> {
            if (text.equals(WHO)) {
                lines.accept(IDENTITY.write(
                        Identity.of(ProcessHandle.current().pid(), api.token(), legs, Identity.localHost())));
                return;
            }
            Envelope call = ENVELOPE.read(text);
            try {
                own.call(call.path, call.request, Duration.ZERO, lines);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** The processes on the broker that answer, and run any of the legs. */
    List<ApiClient> running(Collection<String> legs) {
        List<ApiClient> found = new ArrayList<>();
        for (String number : switchboard.numbers()) {
            Wire wire = (path, request, silence, lines) ->
                    switchboard.call(number, ENVELOPE.write(new Envelope(path, request)), lines);
            try {
                switchboard.call(number, WHO, line -> found.add(new ApiClient(wire, IDENTITY.read(line), null)));
            } catch (ProblemException e) {
                if (e.lasting()) {
                    throw e;
                }
                LOG.debug("{} has gone", number, e);
            }
        }
        return found.stream().filter(process -> process.runsAny(legs)).toList();
    }
}
