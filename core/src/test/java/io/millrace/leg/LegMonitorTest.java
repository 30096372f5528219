package io.millrace.leg;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class LegMonitorTest {
    private Instant now = Instant.EPOCH;
    private final InstantSource time = () -> now;

    @Test
    void standbyThatTakesOverAndCommitsNothingIsStalled() {
        LegMonitor monitor = new LegMonitor("orders/dw", time.withZone(ZoneOffset.UTC));
        for (int second = 0; second < 60; second++) {
            monitor.failed(Standby.because("another process owns it").exception());
            now = now.plusSeconds(1);
            assertThat(monitor.status().state()).isEqualTo(LegState.STANDBY);
        }

        now = now.plusSeconds(30);

        assertThat(monitor.status().state()).isEqualTo(LegState.STALLED);
    }
}
