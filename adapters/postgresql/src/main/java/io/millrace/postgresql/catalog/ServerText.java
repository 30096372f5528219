package io.millrace.postgresql.catalog;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.model.Kind;
import io.millrace.model.RowBuilder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;

/** Turns the text that a session of Millrace's gets from the server into the text of each {@link Kind}, and back. */
public final class ServerText {
    private static final byte[] TRUE = "true".getBytes(US_ASCII);
    private static final byte[] FALSE = "false".getBytes(US_ASCII);
    private static final byte[] WHOLE_HOUR = ":00".getBytes(US_ASCII);
    private static final String BEFORE_CHRIST = " BC";
    private static final int OFFSET_LENGTH = "+00".length();
    private static final int TIME_FROM_END_OF_YEAR = "-01-02".length();

    private ServerText() {}

    /** Adds one value to a row. The text may be overwritten. */
    public static void add(RowBuilder row, Kind kind, byte[] text, int start, int end) {
        switch (kind) {
            case BOOLEAN -> add(row, text[start] == 't' ? TRUE : FALSE);
            case BYTES -> add(row, Base64.getEncoder().encode(unhex(text, start + 2, end)));
            case DATE, TIMESTAMP, TIMESTAMPTZ -> addDated(row, kind, text, start, end);
            case TIMETZ -> {
                row.append(text, start, end);
                if (text[end - OFFSET_LENGTH] != ':') {
                    row.append(WHOLE_HOUR, 0, WHOLE_HOUR.length);
                }
                row.endValue();
            }
            default -> row.add(text, start, end);
        }
    }

    public static String toPortable(Kind kind, String serverText) {
        RowBuilder row = new RowBuilder();
        byte[] text = serverText.getBytes(UTF_8);
        add(row, kind, text, 0, text.length);
        return requireNonNull(row.build().text(0));
    }

    /** Text that the server reads as the same value. */
    public static String fromPortable(Kind kind, String text) {
        return switch (kind) {
            case BYTES -> "\\x" + HexFormat.of().formatHex(Base64.getDecoder().decode(text));
            case DATE, TIMESTAMP, TIMESTAMPTZ -> {
                int yearEnd = text.indexOf('-', 1);
                int year = yearEnd < 0 ? 1 : Integer.parseInt(text, 0, yearEnd, 10);
                yield year > 0 ? text : fourDigits(1 - year) + text.substring(yearEnd) + BEFORE_CHRIST;
            }
            default -> text;
        };
    }

    private static void add(RowBuilder row, byte[] value) {
        row.add(value, 0, value.length);
    }

    private static void addDated(RowBuilder row, Kind kind, byte[] text, int start, int end) {
        if (text[end - 1] == 'y') { // infinity
            row.add(text, start, end);
            return;
        }
        int yearEnd = start + 4;
        while (text[yearEnd] != '-') {
            yearEnd++;
        }
        int from = start;
        int to = end;
        if (text[end - 1] == 'C') {
            int year = Integer.parseInt(new String(text, start, yearEnd - start, US_ASCII)) - 1;
            byte[] written = ((year == 0 ? "" : "-") + fourDigits(year)).getBytes(US_ASCII);
            row.append(written, 0, written.length);
            from = yearEnd;
            to -= BEFORE_CHRIST.length();
        }
        if (kind != Kind.DATE) {
            text[yearEnd + TIME_FROM_END_OF_YEAR] = 'T';
        }
        if (kind == Kind.TIMESTAMPTZ) {
            to -= OFFSET_LENGTH;
            text[to++] = 'Z';
        }
        row.add(text, from, to);
    }

    private static String fourDigits(int year) {
        return String.format(Locale.ROOT, "%04d", year);
    }

    private static byte[] unhex(byte[] text, int start, int end) {
        Objects.checkFromToIndex(start, end, text.length);
        byte[] bytes = new byte[(end - start) / 2];
        for (int index = 0, at = start; at < end; index++, at += 2) {
            bytes[index] = (byte) (HexFormat.fromHexDigit(text[at]) << 4 | HexFormat.fromHexDigit(text[at + 1]));
        }
        return bytes;
    }
}
