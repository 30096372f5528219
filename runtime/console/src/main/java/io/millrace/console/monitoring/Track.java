package io.millrace.console.monitoring;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A ring of one leg's samples, gathered in steps of one length. Any thread may call. */
final class Track {
    private static final long UNKNOWN = -1;

    private final String leg;
    private final long stepMillis;
    private final long[] steps;
    private final long[] changes;
    private final long[] millis;
    private final long[] lags;
    private long lastTime = UNKNOWN;
    private long lastTotal;

    Track(String leg, Duration step, int points) {
        this.leg = leg;
        this.stepMillis = step.toMillis();
        this.steps = new long[points];
        this.changes = new long[points];
        this.millis = new long[points];
        this.lags = new long[points];
    }

    /** @param total the leg's changes since the process began */
    synchronized void add(long time, long total, @Nullable Duration lag) {
        // After the clock was set back, there is no telling how long these changes took.
        if (lastTime != UNKNOWN && time > lastTime) {
            long step = time / stepMillis;
            int slot = slotOf(step);
            if (steps[slot] != step) {
                steps[slot] = step;
                changes[slot] = 0;
                millis[slot] = 0;
                lags[slot] = UNKNOWN;
            }
            changes[slot] += total - lastTotal;
            millis[slot] += time - lastTime;
            lags[slot] = Math.max(lags[slot], lag == null ? UNKNOWN : lag.toMillis());
        }
        lastTime = time;
        lastTotal = total;
    }

    synchronized Series series(long now, int points) {
        long last = now / stepMillis;
        // A step that has only just begun has no sample yet.
        if (steps[slotOf(last)] != last) {
            last--;
        }
        List<@Nullable Double> rates = new ArrayList<>(points);
        List<@Nullable Long> greatest = new ArrayList<>(points);
        for (long step = last - points + 1; step <= last; step++) {
            int slot = slotOf(step);
            boolean sampled = steps[slot] == step;
            rates.add(sampled ? Math.round(changes[slot] * 100_000.0 / millis[slot]) / 100.0 : null);
            greatest.add(sampled && lags[slot] != UNKNOWN ? lags[slot] : null);
        }
        return new Series(leg, stepMillis, last * stepMillis, rates, greatest);
    }

    private int slotOf(long step) {
        return Math.floorMod(step, steps.length);
    }
}
