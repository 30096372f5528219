package io.millrace.timetable;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** A part of each day, which may span midnight. */
public record DailyWindow(LocalTime from, LocalTime to) {
    public static DailyWindow parse(String text) {
        String[] ends = text.split("\\p{Pd}", -1);
        if (ends.length != 2) {
            throw new IllegalArgumentException("'" + text + "' is no window; write one such as \"01:00-03:00\"");
        }
        DailyWindow window = new DailyWindow(
                TimeOfDay.parse(ends[0]).time(), TimeOfDay.parse(ends[1]).time());
        if (window.from.equals(window.to)) {
            throw new IllegalArgumentException("'" + text + "' ends when it begins; write two different times");
        }
        return window;
    }

    /** When the window ends, if it is open now. A repeated hour makes it longer, and never makes two of it. */
    public Optional<Instant> end(Instant now, Zone zone) {
        LocalDate today = LocalDate.ofInstant(now, zone.id());
        return Stream.of(today.minusDays(1), today)
                .filter(day -> !zone.reaches(day.atTime(from), false).isAfter(now))
                .map(day -> zone.reaches(day.plusDays(to.isBefore(from) ? 1 : 0).atTime(to), true))
                .filter(now::isBefore)
                .max(Comparator.naturalOrder());
    }
}
