package io.millrace.config;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as the config writes them, such as {@code 1h 30m}. */
public final class Durations {
    /** The regular expression for one number with its unit. */
    public static final String PART = "(\\d{1,9}) ?(ms|s|m|h|d) ?";

    // Waits are counted in nanoseconds, which overflow after 292 years.
    private static final Duration LONGEST = Duration.ofDays(36_500);
    private static final Pattern PARTS = Pattern.compile(PART);
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms", ChronoUnit.MILLIS,
            "s", ChronoUnit.SECONDS,
            "m", ChronoUnit.MINUTES,
            "h", ChronoUnit.HOURS,
            "d", ChronoUnit.DAYS);

    private Durations() {}

    /** @throws IllegalArgumentException if the text is no duration */
    public static Duration parse(String text) {
        Matcher part = PARTS.matcher(text.strip());
        Duration sum = Duration.ZERO;
        while (part.lookingAt()) {
            sum = sum.plus(Long.parseLong(part.group(1)), requireNonNull(UNITS.get(part.group(2))));
            if (sum.compareTo(LONGEST) > 0) {
                throw new IllegalArgumentException("'" + text + "' is too long; the most is " + LONGEST.toDays() + "d");
            }
            if (part.end() == part.regionEnd()) {
                return sum;
            }
            part.region(part.end(), part.regionEnd());
        }
        throw new IllegalArgumentException(
                "'" + text + "' is not a duration; write a whole number and a unit, as in 500ms, 30s, 5m, 2h or 7d");
    }
}
