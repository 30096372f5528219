package io.millrace.timetable;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A five-field cron expression. It knows of wall clocks only; {@link Timetable} minds the zone. */
public final class Cron {
    private static final Pattern BLANKS = Pattern.compile("[\\s\\h]+");

    private final String text;
    private final ExecutionTime times;

    private Cron(String text, ExecutionTime times) {
        this.text = text;
        this.times = times;
    }

    public static Cron parse(String written) {
        String text = BLANKS.matcher(written).replaceAll(" ").strip();
        try {
            CronParser parser = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
            Cron cron = new Cron(text, ExecutionTime.forCron(parser.parse(text).validate()));
            cron.next(LocalDate.EPOCH.atStartOfDay());
            return cron;
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(
                    "'" + written + "' is no cron expression (" + e.getMessage()
                            + "); write minute, hour, day, month and weekday, as in \"30 2 * * MON-FRI\"",
                    e);
        }
    }

    LocalDateTime next(LocalDateTime after) {
        return times.nextExecution(after.withNano(0).atZone(ZoneOffset.UTC))
                .orElseThrow(() -> new IllegalArgumentException("there is no such day"))
                .toLocalDateTime();
    }

    boolean everyHour() {
        return text.startsWith("* ", text.indexOf(' ') + 1);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cron cron && text.equals(cron.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
