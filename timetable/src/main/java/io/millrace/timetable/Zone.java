package io.millrace.timetable;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;

/** A time zone as the config writes it. */
public record Zone(ZoneId id) {
    public static Zone parse(String text) {
        try {
            return new Zone(ZoneId.of(text.strip()));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is no time zone; write UTC, or a name such as America/New_York", e);
        }
    }

    /** When the clocks reach a time or jump past it. Of a time that comes twice, the first or the last. */
    Instant reaches(LocalDateTime time, boolean last) {
        ZoneOffsetTransition change = id.getRules().getTransition(time);
        if (change == null) {
            return time.atZone(id).toInstant();
        }
        return change.isGap()
                ? change.getInstant()
                : time.toInstant(last ? change.getOffsetAfter() : change.getOffsetBefore());
    }
}
