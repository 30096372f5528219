package io.millrace.mysql.values;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.millrace.model.RowBuilder;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;

/** Writes MySQL's binary JSON just as the server prints it, so that a logged value equals a loaded one. */
final class JsonText {
    private static final int LARGE_ARRAY = 3;
    private static final int LITERAL = 4;
    private static final int UINT16 = 6;
    private static final int UINT32 = 8;
    private static final int PLAIN_DIGITS = 15;
    private static final int MICROSECOND_BITS = 24;
    // Twice what a server takes.
    private static final int DEEPEST = 200;
    private static final int TIME_BITS = 17;
    private static final List<String> LITERALS = List.of("null", "true", "false");

    private final RowBuilder row;
    private final Digits out;
    private int unread;
    private int depth;

    JsonText(RowBuilder row, Digits out) {
        this.row = row;
        this.out = out;
    }

    void read(Cursor in) {
        if (in.left() == 0) {
            out.put("null");
        } else {
            unread = in.left();
            depth = 0;
            value(in.next(), in);
        }
    }

    private void value(int type, Cursor in) {
        switch (type) {
            case 0, 1, 2, LARGE_ARRAY -> container(in, type < 2, type % 2 == 0 ? 2 : 4);
            case LITERAL -> out.put(LITERALS.get(in.next()));
            case 5, 7, 9 -> out.signed(in.signed(2 << ((type - 5) / 2)));
            case UINT16, UINT32, 10 -> out.unsigned(in.number(2 << ((type - UINT16) / 2)));
            case 11 -> out.put(floating(Double.longBitsToDouble(in.number(Long.BYTES))));
            case 12 -> string(in.slice(length(in)));
            case 15 -> opaque(in.next(), in.slice(length(in)));
            default -> throw new IllegalArgumentException("has JSON of the unknown type " + type);
        }
    }

    private void container(Cursor in, boolean object, int width) {
        byte[] bytes = in.bytes();
        int start = in.at();
        int end = start + in.left();
        int count = (int) in.number(width);
        in.take(width);
        Cursor keys = in.slice(object ? count * (width + 2) : 0);
        if (++depth > DEEPEST) {
            throw new IllegalArgumentException("has JSON that is nested over " + DEEPEST + " deep");
        }
        out.put(object ? '{' : '[');
        for (int index = 0; index < count; index++) {
            if (index > 0) {
                out.put(',').put(' ');
            }
            if (object) {
                int key = start + (int) keys.number(width);
                string(new Cursor(bytes, key, key + (int) keys.number(2)));
                out.put(':').put(' ');
            }
            spend(1);
            int type = in.next();
            boolean inline = type >= LITERAL && type <= (width == 2 ? UINT16 : UINT32);
            value(type, inline ? in.slice(width) : new Cursor(bytes, start + (int) in.number(width), end));
        }
        depth--;
        out.put(object ? '}' : ']');
    }

    // Damaged offsets can lead to the same bytes again and again.
    private void spend(int bytes) {
        unread -= bytes;
        if (unread < 0) {
            throw new IllegalArgumentException("has JSON whose parts overlap");
        }
    }

    private void string(Cursor in) {
        spend(in.left());
        out.put('"');
        while (in.left() > 0) {
            int next = in.next();
            int escape = next > '\\' ? -1 : "\"\\\b\f\n\r\t".indexOf(next);
            if (escape >= 0) {
                out.put('\\').put("\"\\bfnrt".charAt(escape));
            } else if (next < ' ') {
                out.put("\\u00" + HexFormat.of().toHexDigits((byte) next));
            } else {
                row.append((byte) next);
            }
        }
        out.put('"');
    }

    // A value of an SQL type, by that type's number.
    private void opaque(int type, Cursor in) {
        spend(in.left());
        switch (type) {
            case 246 -> Decimals.read(in, in.next(), in.next(), out);
            case 7, 10, 11, 12 -> temporal(in.number(Long.BYTES), type != 11, type != 10);
            default -> {
                byte[] data = Arrays.copyOfRange(in.bytes(), in.at(), in.at() + in.left());
                out.put("\"base64:type" + type + ":"
                        + Base64.getMimeEncoder().encodeToString(data).replace("\r\n", "\\n") + "\"");
            }
        }
    }

    private void temporal(long packed, boolean hasDate, boolean hasTime) {
        long whole = Math.abs(packed) >> MICROSECOND_BITS;
        out.put(packed < 0 ? "\"-" : "\"");
        if (hasDate) {
            out.packedDate(whole >> TIME_BITS).put(hasTime ? " " : "");
        }
        if (hasTime) {
            out.packedTime(hasDate ? whole % (1 << TIME_BITS) : whole);
            out.put('.').padded(Math.abs(packed) % (1 << MICROSECOND_BITS), 6);
        }
        out.put('"');
    }

    private static int length(Cursor in) {
        int length = 0;
        for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
            next = in.next();
            length |= (next & 0x7F) << shift;
        }
        return length;
    }

    private static String floating(double value) {
        String shortest = NumberOutput.toString(value, true);
        if (value == 0) {
            return shortest;
        }
        BigDecimal number = new BigDecimal(shortest).stripTrailingZeros();
        int point = number.precision() - number.scale();
        if (point > -PLAIN_DIGITS && (point <= PLAIN_DIGITS || number.scale() > 0)) {
            return number.toPlainString() + (number.scale() > 0 ? "" : ".0");
        }
        return number.scaleByPowerOfTen(1 - point).toPlainString() + "e" + (point - 1);
    }
}
