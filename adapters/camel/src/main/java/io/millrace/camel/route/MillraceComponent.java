package io.millrace.camel.route;

import io.millrace.problem.Problem;
import java.util.List;
import java.util.Map;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultEndpoint;

/**
 * {@code from("millrace:PIPELINE/TARGET")} yields the messages of a {@code route} target, in order. A pipeline's only
 * such target needs no name. The option {@code bookmarks=#BEAN} names a {@link BookmarkStore}.
 */
public final class MillraceComponent extends DefaultComponent {
    public static final String SCHEME = "millrace";

    private final List<RouteTarget> targets;

    public MillraceComponent(List<RouteTarget> targets) {
        this.targets = List.copyOf(targets);
    }

    @Override
    protected Endpoint createEndpoint(String uri, String name, Map<String, Object> options) {
        List<RouteTarget> named = named(name);
        BookmarkStore bookmarks = resolveAndRemoveReferenceParameter(options, "bookmarks", BookmarkStore.class);
        return new DefaultEndpoint(uri, this) {
            @Override
            public Consumer createConsumer(Processor route) {
                return new RouteConsumer(this, route, named, bookmarks);
            }

            @Override
            public Producer createProducer() {
                throw new UnsupportedOperationException(uri + " can only be consumed, with from(...)");
            }
        };
    }

    /** One target of the config, once for each of its pipeline's sources. */
    private List<RouteTarget> named(String name) {
        List<RouteTarget> named = targets.stream()
                .filter(target -> target.role().origin().entry().equals(name)
                        || target.uri().equals(SCHEME + ":" + name))
                .toList();
        List<String> uris = uris(named);
        if (uris.size() == 1) {
            return named;
        }
        String choices = "Write one of " + String.join(", ", uris.isEmpty() ? uris(targets) : uris) + ".";
        throw Problem.lasting(
                        "no-route-target",
                        SCHEME + ":" + name + " names " + (uris.isEmpty() ? "no" : "more than one")
                                + " target of type route",
                        targets.isEmpty() ? "Add one to the pipeline, as in targets: {app: {type: route}}." : choices)
                .exception();
    }

    private static List<String> uris(List<RouteTarget> targets) {
        return targets.stream().map(RouteTarget::uri).distinct().toList();
    }
}
