package io.millrace.contracts;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Damages bytes: cut, flipped, repeated, with huge lengths and numbers, or nested very deep. */
record Mutator(Random random) {
    private static final int LONGEST_REPEAT = 40_000;
    private static final List<String> LENGTHS = List.of(
            "7fffffff", "ffffff7f", "ffffffff", "3f000000", "0000003f", "80000000", "ffff", "7fff", "0000", "ff", "00");
    private static final List<String> WORDS = List.of(
            "0",
            "-1",
            "2147483647",
            "99999999",
            "99999999999999999999",
            "1e999999999",
            "null",
            "[]",
            "{}",
            "\"\"",
            "true",
            "");
    private static final Pattern WORD = Pattern.compile("\\d+|\\w+|\"[^\"]*\"");
    private static final Pattern OPENING = Pattern.compile("[(\\[{!*-]|<\\w+>");

    byte[] damage(byte[] sample) {
        // One character for each byte.
        StringBuilder text = new StringBuilder(new String(sample, ISO_8859_1));
        do {
            once(text);
        } while (!text.isEmpty() && text.length() < LONGEST_REPEAT && random.nextInt(3) == 0);
        return text.toString().getBytes(ISO_8859_1);
    }

    private void once(StringBuilder text) {
        int from = random.nextInt(text.length());
        int to = Math.min(text.length(), from + 1 + random.nextInt(random.nextBoolean() ? 4 : 60));
        String piece = text.substring(from, to);
        switch (random.nextInt(16)) {
            case 0 -> text.setLength(from);
            case 1 -> text.delete(from, to);
            case 2, 3, 4 -> text.setCharAt(from, (char) (text.charAt(from) ^ 1 << random.nextInt(Byte.SIZE)));
            case 5, 6 -> text.setCharAt(from, (char) random.nextInt(1 << Byte.SIZE));
            case 7 -> text.insert(from, piece);
            case 8 -> text.insert(random.nextInt(text.length()), piece);
            case 9, 10 -> {
                String length = new String(HexFormat.of().parseHex(pick(LENGTHS)), ISO_8859_1);
                text.replace(from, from + length.length(), length);
            }
            case 11, 12, 13 -> {
                Matcher word = WORD.matcher(text);
                if (word.find(from)) {
                    text.replace(word.start(), word.end(), pick(WORDS));
                }
            }
            case 14 -> text.insert(from, often(piece));
            default -> {
                Matcher opening = OPENING.matcher(text);
                if (opening.find(from)) {
                    text.insert(opening.start(), often(opening.group()));
                }
            }
        }
    }

    private String often(String piece) {
        return piece.repeat((random.nextInt(4) == 0 ? LONGEST_REPEAT : 120) / piece.length());
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
