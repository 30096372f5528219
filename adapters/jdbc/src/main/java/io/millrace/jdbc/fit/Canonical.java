package io.millrace.jdbc.fit;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Respells what a database gives in the text form of a portable type, without changing the value. */
public final class Canonical {
    private static final Set<String> SPECIAL = Set.of("NaN", "Infinity", "-Infinity");
    private static final String MIDNIGHT = "T00:00:00";
    private static final int MONTH_AND_DAY = "-01-02".length();
    private static final int HOURS_AND_MINUTES = "10:15".length();
    private static final int SECONDS = ":30".length();
    private static final int SMALLEST_PLAIN_EXPONENT = -4;
    private static final int MOST_DIGITS = 150_000;

    private Canonical() {}

    /** Null if the text is no value of the type. A time with no offset is in UTC. */
    public static @Nullable String of(ColumnType type, String text) {
        try {
            return switch (type.kind()) {
                case BOOLEAN -> truth(text);
                case INT16, INT32, INT64 -> Long.toString(number(text).longValueExact());
                case DECIMAL -> SPECIAL.contains(text) ? text : decimal(number(text), type);
                case FLOAT32 -> of(Float.parseFloat(text));
                case FLOAT64 -> of(Double.parseDouble(text));
                case DATE, TIMESTAMP, TIMESTAMPTZ -> text.endsWith("infinity") ? text : dated(type.kind(), text);
                case TIME -> endOfTime(text, 0) == text.length() ? time(text, 0, text.length()) : null;
                case UUID -> text.toLowerCase(Locale.ROOT);
                default -> text;
            };
        } catch (NumberFormatException | ArithmeticException | DateTimeException e) {
            return null;
        }
    }

    /** As {@link #of(ColumnType, String)}, but text that is no value of the type stays as it is. */
    public static String orAsItIs(ColumnType type, String text) {
        return Objects.requireNonNullElse(of(type, text), text);
    }

    /** As {@link #orAsItIs}, for what a column of another kind has given. A boolean column holds the numbers 1 and 0. */
    public static String readBack(Kind stored, ColumnType type, String text) {
        boolean counts = stored == Kind.BOOLEAN && Types.isNumber(type.kind());
        return orAsItIs(type, counts ? (text.equals("true") ? "1" : "0") : text);
    }

    /** Whether both are the same value. A float has several spellings, and so has a decimal with no fixed scale. */
    public static boolean same(Kind kind, @Nullable String one, @Nullable String other) {
        if (one == null || other == null || one.equals(other)) {
            return Objects.equals(one, other);
        }
        try {
            return switch (kind) {
                case DECIMAL -> number(one).compareTo(number(other)) == 0;
                case FLOAT32 -> Float.compare(Float.parseFloat(one), Float.parseFloat(other)) == 0;
                case FLOAT64 -> Double.compare(Double.parseDouble(one), Double.parseDouble(other)) == 0;
                default -> false;
            };
        } catch (NumberFormatException e) {
            return false;
        }
    }

    // Before Java 19, the JDK does not always print the fewest digits.
    public static String of(float value) {
        return floating(NumberOutput.toString(value, true), 6);
    }

    public static String of(double value) {
        return floating(NumberOutput.toString(value, true), 15);
    }

    /** As a {@link Kind#TIMESTAMP}. */
    public static String of(LocalDateTime value) {
        String text = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(value);
        return text.charAt(0) == '+' ? text.substring(1) : text;
    }

    /** As a {@link Kind#TIMESTAMPTZ}. */
    public static String of(OffsetDateTime value) {
        return of(value.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()) + "Z";
    }

    private static @Nullable String truth(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> "true";
            case "false", "f", "no", "n", "0" -> "false";
            default -> null;
        };
    }

    private static BigDecimal number(String text) {
        BigDecimal number = new BigDecimal(text.strip());
        if (Math.abs((long) number.scale()) > MOST_DIGITS) {
            throw new NumberFormatException("the exponent is too large");
        }
        return number;
    }

    private static String decimal(BigDecimal number, ColumnType type) {
        boolean scaled = type.precision() != null && number.stripTrailingZeros().scale() <= Types.scale(type);
        return (scaled ? number.setScale(Types.scale(type)) : number).toPlainString();
    }

    // Plain digits where that is short, as most databases print them.
    private static String floating(String text, int plainDigits) {
        if (SPECIAL.contains(text) || text.equals("-0.0")) {
            return text.equals("-0.0") ? "-0" : text;
        }
        BigDecimal number = new BigDecimal(text).stripTrailingZeros();
        int exponent = number.precision() - number.scale() - 1;
        if (exponent >= SMALLEST_PLAIN_EXPONENT && exponent < plainDigits) {
            return number.toPlainString();
        }
        return number.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    private static @Nullable String dated(Kind kind, String text) {
        int yearEnd = text.indexOf('-', 1);
        int dayEnd = yearEnd + MONTH_AND_DAY;
        if (yearEnd < 4 || text.length() < dayEnd || text.charAt(yearEnd + 3) != '-') {
            return null;
        }
        String local = text.substring(0, dayEnd) + MIDNIGHT;
        if (text.length() > dayEnd) {
            int end = endOfTime(text, dayEnd + 1);
            if (end < 0) {
                return null;
            }
            local = text.substring(0, dayEnd) + "T" + time(text, dayEnd + 1, end);
            ZoneOffset offset = end == text.length()
                    ? ZoneOffset.UTC
                    : ZoneOffset.of(text.substring(end).strip());
            if (!offset.equals(ZoneOffset.UTC)) {
                local = of(LocalDateTime.parse(local).minusSeconds(offset.getTotalSeconds()));
            }
        }
        return switch (kind) {
            case DATE -> local.endsWith(MIDNIGHT) ? local.substring(0, local.length() - MIDNIGHT.length()) : null;
            case TIMESTAMP -> local;
            default -> local + "Z";
        };
    }

    /** -1 if no time starts there. */
    private static int endOfTime(String text, int start) {
        int end = start;
        while (end < text.length() && "0123456789:.".indexOf(text.charAt(end)) >= 0) {
            end++;
        }
        return end - start >= HOURS_AND_MINUTES && text.charAt(start + 2) == ':' ? end : -1;
    }

    private static String time(String text, int start, int end) {
        if (end - start == HOURS_AND_MINUTES) {
            return text.substring(start, end) + ":00";
        }
        int point = start + HOURS_AND_MINUTES + SECONDS;
        int last = end;
        while (last > point && (text.charAt(last - 1) == '0' || text.charAt(last - 1) == '.')) {
            last--;
        }
        return text.substring(start, last);
    }
}
