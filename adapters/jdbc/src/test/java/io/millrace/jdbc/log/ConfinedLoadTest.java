package io.millrace.jdbc.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.leg.Ids;
import io.millrace.leg.LoadRequest;
import io.millrace.model.Audience;
import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadScope;
import io.millrace.model.Reason;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.stored.StoredFormat;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConfinedLoadTest {
    private static final StoredFormat<StoredLoads> FORMAT = new StoredFormat<>("loads", 1, StoredLoads.class);
    private static final Table PARTS = new Table(
            new TableName("public", "parts"),
            List.of(Column.of("id", Kind.DECIMAL), Column.of("site", Kind.TEXT)),
            List.of("id"));

    private final BatchBuilder batch = new BatchBuilder(0);
    private Loads loads = new Loads(batch, StoredLoads.NONE, List.of(PARTS.name()));

    @Test
    void keepsToItsKeysInAnySpellingAfterARestart() {
        LoadScope scope = LoadScope.ofKeys(PARTS, List.of(Row.of("2"), Row.of("no number")));
        request(scope);
        assertThat(batch.take())
                .singleElement()
                .isInstanceOfSatisfying(
                        LoadBegin.class, begin -> assertThat(begin.scopes()).containsExactly(scope));

        loads = new Loads(batch, FORMAT.read(FORMAT.write(loads.stored())), List.of(PARTS.name()));

        assertThat(loads.remainders().get(0).only(PARTS)).containsExactly(List.of("2"));
        assertThat(given(Row.of("1.00", "a"), Row.of("2.00", "b"))).containsExactly("2.00");
    }

    @Test
    void loadsTheRowsOfWhichTheConditionLeavesADoubt() {
        request(LoadScope.ofCondition(PARTS, List.of("site", "id"), "row.site == 'EU' && 10 / row.id > 1"));

        assertThat(given(
                        Row.of("0", "EU"),
                        Row.of("1", "EU "),
                        Row.of("2", "EU"),
                        Row.of("3", "US"),
                        Row.of("20", "EU")))
                .containsExactly("0", "1", "2");
    }

    @Test
    void neverCutsShortALoadOfTheWholeTable() {
        request();
        request(LoadScope.ofKeys(PARTS, List.of(Row.of("2"))));

        assertThat(batch.take())
                .hasSize(2)
                .allMatch(mark -> ((LoadBegin) mark).scopes().isEmpty());
        assertThat(given(Row.of("1", "a"), Row.of("2", "b"))).containsExactly("1", "2");
    }

    private void request(LoadScope... scopes) {
        loads.begin(
                new LoadRequest(Ids.next(), Reason.REFRESH, Audience.of("dw"), List.of(), List.of(scopes)),
                List.of(PARTS));
    }

    private List<String> given(Row... rows) {
        batch.take();
        loads.rows(
                Stream.of(rows).<Change>map(row -> new Change.Load(PARTS, row)).toList(), Instant.EPOCH, "1", true);
        return ((Transaction) batch.take().get(0))
                .changes().stream().map(change -> change.after().text(0)).toList();
    }
}
