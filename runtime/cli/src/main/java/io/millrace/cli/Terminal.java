package io.millrace.cli;

import io.millrace.console.Json;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints for people. Control characters in names and values are spelt out, so that data cannot drive a terminal. */
final class Terminal {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n]]");

    private Terminal() {}

    /** Whether standard error is a terminal. The launcher knows; System.console() differs from one Java to the next. */
    static boolean watched() {
        return Boolean.getBoolean("millrace.terminal");
    }

    /** Whether a bar may be drawn there. It would break a log of JSON lines. */
    static boolean drawsBars() {
        return watched() && LogFormat.chosen() == LogFormat.TEXT;
    }

    static void say(String text) {
        System.out.println(harmless(text));
    }

    static void warn(String text) {
        LogFormat.chosen().write("INFO", text);
    }

    /** Says why the command has failed. */
    static void fail(String text) {
        LogFormat.chosen().write("ERROR", text);
    }

    static void json(Object report) {
        System.out.println(Json.write(report));
    }

    static String harmless(String text) {
        return CONTROL.matcher(text)
                .replaceAll(found -> "\\\\x"
                        + HexFormat.of().toHexDigits((byte) found.group().charAt(0)));
    }

    /** Such as "1 table" or "15,607 rows". */
    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** Prints rows in aligned columns. */
    static void table(List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            Arrays.setAll(
                    widths, column -> Math.max(widths[column], row.get(column).length()));
        }
        for (List<String> row : rows) {
            say(IntStream.range(0, widths.length)
                    .mapToObj(column -> row.get(column)
                            + " ".repeat(widths[column] - row.get(column).length()))
                    .collect(Collectors.joining("  "))
                    .stripTrailing());
        }
    }
}
