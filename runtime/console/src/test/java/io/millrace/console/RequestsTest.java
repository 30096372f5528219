package io.millrace.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.console.http.Refusal;
import io.millrace.console.monitoring.History;
import io.millrace.engine.BookmarkOrder;
import io.millrace.engine.RefreshOrder;
import io.millrace.engine.SteeringOrder;
import io.millrace.model.LoadScope;
import java.util.List;
import org.junit.jupiter.api.Test;

class RequestsTest {
    @Test
    void namesWhatARequestLacks() {
        assertLacks(Calls.PARKED, "{'leg': 'orders/dw'}", "order");
        assertLacks(Calls.PARKED, "{'leg': 'orders/dw', 'order': {'numbers': [1]}}", "action");
        assertLacks(Calls.REFRESH, "", "pipeline");
        assertLacks(Calls.TAIL, "{'tables': [null]}", "tables");
    }

    @Test
    void takesRequestsThatLeaveOutWhatIsOptional() {
        LoadScope keys = new LoadScope("public.orders", List.of("id"), List.of("id"), null, List.of(List.of("1")));
        for (Object request : List.of(
                RefreshOrder.repairing("orders", "dw", List.of(keys), List.of()),
                new BookmarkOrder("orders", null, false),
                new RejectedOrder("orders", null, false),
                SteeringOrder.look("orders/dw"))) {
            Object read = Requests.read(Json.write(request), request.getClass());
            assertThat(read).isEqualTo(request);
        }
        assertThat(Requests.read("", History.Order.class).legs()).isEmpty();
    }

    private static void assertLacks(Call<?, ?> call, String request, String key) {
        assertThatThrownBy(() -> Requests.read(request.replace('\'', '"'), call.request()))
                .isInstanceOf(Refusal.class)
                .hasMessage("Give a value for '" + key + "'.");
    }
}
