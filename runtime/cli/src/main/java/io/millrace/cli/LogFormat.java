package io.millrace.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.millrace.console.Json;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How the log, and whatever else goes to standard error, is written. */
enum LogFormat {
    TEXT {
        @Override
        void write(String level, String message) {
            System.err.println(Terminal.harmless(message));
        }

        @Override
        void write(ILoggingEvent event, @Nullable String trace) {
            String level = event.getLevel().isGreaterOrEqual(Level.WARN) ? event.getLevel() + " " : "";
            write(
                    level,
                    TIME.format(event.getInstant().atZone(ZoneId.systemDefault())) + " " + level
                            + event.getFormattedMessage()
                            + (trace == null ? "" : "\n" + trace.replace("\t", "    ")));
        }
    },
    JSON {
        @Override
        void write(String level, String message) {
            System.err.println(Json.write(new Line(Instant.now().toString(), level, null, null, message, null)));
        }

        @Override
        void write(ILoggingEvent event, @Nullable String trace) {
            System.err.println(Json.write(new Line(
                    event.getInstant().toString(),
                    event.getLevel().toString(),
                    event.getLoggerName(),
                    event.getThreadName(),
                    event.getFormattedMessage(),
                    trace)));
        }
    };

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private static volatile LogFormat chosen = TEXT;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Line(
            String time,
            String level,
            @Nullable String logger,
            @Nullable String thread,
            String message,
            @Nullable String stackTrace) {}

    static LogFormat chosen() {
        return chosen;
    }

    static void choose(LogFormat format) {
        chosen = format;
    }

    static @Nullable String traceOf(ILoggingEvent event) {
        return event.getThrowableProxy() == null ? null : ThrowableProxyUtil.asString(event.getThrowableProxy());
    }

    /** A command's own words. */
    abstract void write(String level, String message);

    abstract void write(ILoggingEvent event, @Nullable String trace);
}
