package io.millrace.host.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.config.Size;
import io.millrace.configfile.operations.Alert;
import io.millrace.engine.LegReport;
import io.millrace.leg.LegState;
import io.millrace.problem.Problem;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SymptomTest {
    private static final Alert.When WHEN = new Alert.When(true, null, Duration.ofSeconds(100), 2L, new Size(1000));
    private static final Duration LONG_AGO = Duration.ofDays(1);

    @Test
    void aFigureThatHoversAtItsLimitIsNoRecovery() {
        assertThat(Stream.of(1000L, 999L, 799L)
                        .map(held -> read(Symptom.SOURCE_LOG_HELD, leg(0L, 0, held), Duration.ZERO)))
                .containsExactly("raised", "unchanged", "over");
        assertThat(Stream.of(100_000L, 99_000L, 79_000L).map(lag -> read(Symptom.LAG, leg(lag, 0, null), LONG_AGO)))
                .containsExactly("raised", "unchanged", "over");
    }

    @Test
    void aLegThatHasRestedGetsTimeToCatchUp() {
        assertThat(read(Symptom.LAG, leg(LONG_AGO.toMillis(), 0, null), Duration.ofSeconds(99)))
                .isEqualTo("unchanged");
    }

    @Test
    void aLagIsOverAlsoIfTheLegHasRestedSinceItCaughtUp() {
        assertThat(read(Symptom.LAG, leg(900L, 0, null), Duration.ZERO)).isEqualTo("over");
    }

    @Test
    void aMessageNamesOnlyTheFirstOfManyProblems() {
        List<Problem> problems = Collections.nCopies(5000, Problem.lasting("rejected", "a file is bad", "Mend it."));
        LegReport leg = new LegReport("orders", LegState.STOPPED, 0, 0, 0, null, null, null, problems, List.of(), null);

        assertThat(Symptom.STOPPED
                        .read(WHEN, leg, new Symptom.Spells(Duration.ZERO, Duration.ZERO))
                        .orElseThrow()
                        .detail())
                .hasSizeLessThan(2000)
                .endsWith("And 4980 more.");
    }

    @Test
    void parkedTransactionsAreNotGoneBeforeTheLegHasCountedThem() {
        assertThat(Stream.of(leg(0L, 2, null), leg(null, 0, null), leg(0L, 1, null))
                        .map(leg -> read(Symptom.PARKED, leg, Duration.ZERO)))
                .containsExactly("raised", "unchanged", "over");
    }

    @Test
    void aLegIsDownOnceItHasRetriedForFiveMinutes() {
        LegReport retrying =
                new LegReport("orders", LegState.RETRYING, 0, 0, 0, null, null, null, List.of(), List.of(), null);

        assertThat(read(Symptom.DOWN, retrying, Duration.ofSeconds(299))).isEqualTo("unchanged");
        assertThat(read(Symptom.DOWN, retrying, Duration.ofSeconds(300))).isEqualTo("raised");
        assertThat(read(Symptom.DOWN, leg(0L, 0, null), Duration.ZERO)).isEqualTo("over");
    }

    private static String read(Symptom symptom, LegReport leg, Duration expected) {
        return symptom.read(WHEN, leg, new Symptom.Spells(expected, expected))
                .map(reading -> reading.present() ? "raised" : "over")
                .orElse("unchanged");
    }

    private static LegReport leg(Long lagMillis, long parked, Long held) {
        return new LegReport(
                "orders", LegState.RUNNING, 0, parked, 0, lagMillis, null, held, List.of(), List.of(), null);
    }
}
