package io.millrace.console.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class TrackTest {
    private static final long START = 1_800_000_000_000L;

    private final Track track = new Track("orders", Duration.ofSeconds(2), 3);

    @Test
    void givesEachStepsMeanRateAndGreatestLag() {
        track.add(START - 1000, 50, null);
        track.add(START, 60, Duration.ofMillis(900));
        track.add(START + 1000, 65, Duration.ofMillis(100));
        track.add(START + 2000, 65, null);

        Series series = track.series(START + 4000, 3);

        assertThat(series.endMillis()).isEqualTo(START + 2000);
        assertThat(series.changesPerSecond()).containsExactly(null, 7.5, 0.0);
        assertThat(series.lagMillis()).containsExactly(null, 900L, null);
    }

    @Test
    void showsAGapRatherThanOldPointsAfterTheProcessStoodStill() {
        for (int second = 0; second < 6; second++) {
            track.add(START + second * 1000L, second, Duration.ZERO);
        }
        track.add(START + 60_000, 5, Duration.ofSeconds(55));

        assertThat(track.series(START + 60_000, 3).lagMillis()).containsExactly(null, null, 55_000L);
    }
}
