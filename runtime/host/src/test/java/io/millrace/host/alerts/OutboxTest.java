package io.millrace.host.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.config.Messenger.Bulletin;
import io.millrace.state.Board;
import io.millrace.state.MemoryBoard;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OutboxTest {
    private static final String RECORD = "alerts/ops.orders";

    private final Board board = new MemoryBoard();

    @Test
    void writesOverNoRecordThatItCannotReadAndTakesItUpOnceItCan() {
        new Outbox("ops", board).set("orders", "stopped", true, () -> bulletin("earlier"));
        String left = board.read(RECORD).orElseThrow();
        board.write(RECORD, "{\"format\":2}");

        Outbox outbox = new Outbox("ops", board);
        outbox.set("orders", "lag", true, () -> bulletin("later"));
        assertThat(outbox.oldest()).contains(bulletin("later"));
        assertThatThrownBy(() -> outbox.add("orders", bulletin("run"))).hasMessageContaining("newer-format");
        assertThat(board.read(RECORD)).contains("{\"format\":2}");

        board.write(RECORD, left);
        outbox.open("orders");
        assertThat(new Outbox("ops", board).open("orders"))
                .isEqualTo(new Outbox.Page(Set.of("stopped", "lag"), List.of(bulletin("earlier"), bulletin("later"))));
    }

    private static Bulletin bulletin(String id) {
        return new Bulletin(id, "2027-03-01T00:00:00Z", "orders", "stopped", false, id, id);
    }
}
