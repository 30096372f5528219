package io.millrace.configfile.operations;

import io.millrace.config.Setting;
import io.millrace.timetable.Cron;
import io.millrace.timetable.DailyWindow;
import io.millrace.timetable.TimeOfDay;
import io.millrace.timetable.Timetable;
import io.millrace.timetable.Zone;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pipeline's or a target's {@code schedule}. */
public record Schedule(
        @Setting(Timetable.CRON) @Nullable Cron cron,
        @Setting(Timetable.EVERY) @Nullable Duration every,
        @Setting(Timetable.AT) @Nullable TimeOfDay at,
        @Setting(value = Timetable.ZONE, orElse = "UTC") Zone zone,

        @Setting("What ends a run. Left out: having caught up.") @Nullable
        Until until,

        @Setting("The times of each day at which it pauses, as in 01:00-03:00.")
        List<DailyWindow> pause) {

    public Schedule {
        var unused = timetable(cron, every, at, zone);
    }

    public static Schedule parse(String text) {
        if (!text.equals("manual")) {
            throw new IllegalArgumentException(
                    "'" + text + "' is no schedule; write manual, or one such as {cron: \"0 2 * * *\", zone: UTC}");
        }
        return new Schedule(null, null, null, new Zone(ZoneOffset.UTC), null, List.of());
    }

    /** Empty if no run begins by itself. */
    public Optional<Timetable> timetable() {
        return timetable(cron, every, at, zone);
    }

    /** False if changes flow all the time but for the pauses. */
    public boolean hasRuns() {
        return pause.isEmpty() || until != null || timetable().isPresent();
    }

    public Until limits() {
        return until == null ? Until.CAUGHT_UP : until;
    }

    /** When the pause ends, if there is one now. */
    public Optional<Instant> pausedUntil(Instant now) {
        return pause.stream().flatMap(window -> window.end(now, zone).stream()).max(Comparator.naturalOrder());
    }

    private static Optional<Timetable> timetable(
            @Nullable Cron cron, @Nullable Duration every, @Nullable TimeOfDay at, Zone zone) {
        return cron == null && every == null && at == null
                ? Optional.empty()
                : Optional.of(new Timetable(cron, every, at, zone));
    }
}
