package io.millrace.camel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.camel.route.MillraceComponent;
import io.millrace.camel.route.RouteTarget;
import io.millrace.camel.route.RouteTargetSettings;
import io.millrace.camel.route.RouteTargetType;
import io.millrace.config.LoadMode;
import io.millrace.config.TargetRole;
import io.millrace.contracts.AtLeastOnceContract;
import io.millrace.contracts.Note;
import io.millrace.contracts.Settings;
import io.millrace.contracts.TestSurroundings;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Sink;
import java.net.ConnectException;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RouteTargetTest extends AtLeastOnceContract {
    private final CamelContext application = new DefaultCamelContext();
    private final RouteTarget target = define("orders", "app");
    private final Receiver keeping = new Receiver();
    private volatile Processor work = keeping;

    @BeforeEach
    void startApplication() throws Exception {
        application.addComponent(
                MillraceComponent.SCHEME,
                new MillraceComponent(List.of(target, define("stock", "one"), define("stock", "other"))));
        application.start();
        consume("millrace:orders");
    }

    @AfterEach
    void stopApplication() {
        application.stop();
    }

    @Override
    protected Sink newSink() {
        return target.sink();
    }

    @Override
    protected List<Note> delivered() {
        return keeping.notes();
    }

    @Override
    protected void setAvailable(boolean available) {
        work = available ? keeping : exchange -> exchange.setException(new ConnectException());
    }

    @Test
    void exchangeMarkedForRollbackIsNotDelivered() {
        work = exchange -> exchange.setRollbackOnly(true);

        try (Sink sink = begin()) {
            assertThatThrownBy(() -> commitOne(sink)).hasMessageContaining("route-failed");
        }
        assertThat(checkpoints.bookmark()).contains(Bookmark.at("0"));
    }

    @Test
    void changesWaitWhileTheRouteIsStopped() throws Exception {
        try (Sink sink = begin()) {
            application.getRouteController().stopRoute("millrace:orders");
            assertThatThrownBy(() -> commitOne(sink)).hasMessageContaining("the route is stopped");
        }
        assertThat(delivered()).isEmpty();

        application.getRouteController().startRoute("millrace:orders");
        try (Sink sink = open()) {
            commitOne(sink);
        }
        assertThat(delivered()).isEqualTo(Note.range(1, 1));
    }

    @Test
    void routeMustNameOneTargetThatNoOtherHas() {
        assertThatThrownBy(() -> consume("millrace:order"))
                .hasStackTraceContaining("Write one of millrace:orders/app, millrace:stock/one, millrace:stock/other.");
        assertThatThrownBy(() -> consume("millrace:stock"))
                .hasStackTraceContaining("Write one of millrace:stock/one, millrace:stock/other.");
        assertThatThrownBy(() -> consume("millrace:orders/app")).hasStackTraceContaining("two-routes");
    }

    private static void commitOne(Sink sink) {
        sink.commit(List.of(Note.inserting(Note.range(1, 1))), Bookmark.at("1"), null);
    }

    private void consume(String uri) throws Exception {
        RouteBuilder.addRoutes(
                application, routes -> routes.from(uri).routeId(uri).process(exchange -> work.process(exchange)));
    }

    private RouteTarget define(String pipeline, String name) {
        return new RouteTargetType()
                .define(
                        Settings.read("{}", RouteTargetSettings.class),
                        new TargetRole(pipeline, name, LoadMode.NONE, true),
                        new TestSurroundings(null, null, checkpoints));
    }
}
