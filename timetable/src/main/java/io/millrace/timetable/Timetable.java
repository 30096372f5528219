package io.millrace.timetable;

import io.millrace.config.Setting;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/**
 * Times by a zone's clocks. One that the clocks jump over falls at the jump. One that they show twice falls once, unless
 * the timetable has a time in every hour.
 */
public record Timetable(
        @Setting(CRON) @Nullable Cron cron,
        @Setting(EVERY) @Nullable Duration every,
        @Setting(AT) @Nullable TimeOfDay at,
        @Setting(value = ZONE, orElse = "UTC") Zone zone) {
    public static final String CRON = "Minute, hour, day, month and weekday, as in crontab.";
    public static final String EVERY = "In place of cron: how often.";
    public static final String AT = "In place of cron: a time of day. With every, one of the times.";
    public static final String ZONE = "The time zone, such as Europe/Paris.";

    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration DAY = Duration.ofDays(1);

    public Timetable {
        if ((cron == null) == (every == null && at == null)) {
            throw new IllegalArgumentException("say when in one way: with 'cron', or with 'every' or 'at'");
        }
        if (every != null && every.toSeconds() < 1) {
            throw new IllegalArgumentException("'every' is under a second; write a duration such as 5m");
        }
    }

    /** The first time after the given one. */
    public Instant next(Instant after) {
        ZoneRules rules = zone.id().getRules();
        ZoneOffset offset = rules.getOffset(after);
        ZoneOffsetTransition change = rules.nextTransition(after);
        LocalDateTime time = nextOnTheClock(LocalDateTime.ofInstant(after, offset));
        while (true) {
            Instant due = time.toInstant(offset);
            if (change == null || due.isBefore(change.getInstant())) {
                if (everyHour() || due.equals(zone.reaches(time, false))) {
                    return due;
                }
                time = nextOnTheClock(time);
            } else if (change.isGap() && time.isBefore(change.getDateTimeAfter())) {
                return change.getInstant();
            } else {
                offset = change.getOffsetAfter();
                time = nextOnTheClock(change.getDateTimeAfter().minusSeconds(1));
                change = rules.nextTransition(change.getInstant());
            }
        }
    }

    private LocalDateTime nextOnTheClock(LocalDateTime after) {
        if (cron != null) {
            return cron.next(after);
        }
        long step = (every == null ? DAY : every).toSeconds();
        long first = at == null ? 0 : at.time().toSecondOfDay();
        long steps = Math.floorDiv(after.toEpochSecond(ZoneOffset.UTC) - first, step) + 1;
        return LocalDateTime.ofEpochSecond(first + steps * step, 0, ZoneOffset.UTC);
    }

    private boolean everyHour() {
        return cron != null ? cron.everyHour() : every != null && every.compareTo(HOUR) <= 0;
    }
}
