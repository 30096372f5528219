package io.millrace.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.Batch;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.Position;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.step.Lineage;
import io.millrace.step.Steps;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LookTest {
    private static final List<Column> COLUMNS = List.of(Column.of("id", Kind.INT32), Column.of("n", Kind.INT32));
    private static final Table BACK = new Table(TableName.parse("back.quotes"), COLUMNS, List.of("id"));
    private static final Table FRONT = new Table(TableName.parse("front.quotes"), COLUMNS, List.of("id"));

    private final Measure measure = new Measure(BACK, List.of("id", "n"), Map.of());

    @Test
    void takesNoRowForWrongThatIsOnItsWayInTheOtherDirection() {
        Traffic traffic = new Traffic(
                new Pairing(Lineage.of(Steps.NONE, BACK), null, null, measure), Set.of(Row.of("1"), Row.of("2")));
        Change written = new Change.Update(FRONT, Row.of("1", "0"), Row.of("1", "5"));

        traffic.hearOpposite(new Batch(
                List.of(Transaction.whole("t", Instant.EPOCH, "p", List.of(written))), new Position("p"), null));

        assertThat(differing("1").unexplained(measure, traffic)).isEmpty();
        assertThat(differing("1").rests(traffic)).isFalse();
        assertThat(differing("2").unexplained(measure, traffic)).isPresent();
    }

    private Look differing(String id) {
        return new Look(Row.of(id), seen(id, "0"), seen(id, "5"), seen(id, "0"));
    }

    private Sighting seen(String... values) {
        Sighting sighting = new Sighting(measure, Row.of(values));
        sighting.add(measure.hash(Row.of(values)));
        return sighting;
    }
}
