package io.millrace.timetable;

import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** A time on a 24-hour clock, as the config writes it. */
public record TimeOfDay(LocalTime time) {
    private static final DateTimeFormatter FORM = DateTimeFormatter.ofPattern("H:mm[:ss]", Locale.ROOT);

    public static TimeOfDay parse(String text) {
        try {
            return new TimeOfDay(LocalTime.parse(text.strip(), FORM));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("'" + text + "' is no time of day; write one such as \"02:00\"", e);
        }
    }
}
