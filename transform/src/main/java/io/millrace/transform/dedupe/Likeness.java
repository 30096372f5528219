package io.millrace.transform.dedupe;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Arrays;

/** How alike two texts are: one less the share of the longer that must be inserted, removed or replaced. */
final class Likeness {
    private static final int LONGEST = 256;

    private Likeness() {}

    /** The first letters and digits, in lower case and without accents. */
    static String plain(String text) {
        StringBuilder plain = new StringBuilder();
        String decomposed = Normalizer.normalize(text, Normalizer.Form.NFKD);
        for (int at = 0;
                at < decomposed.length() && plain.length() < LONGEST;
                at = decomposed.offsetByCodePoints(at, 1)) {
            int character = decomposed.codePointAt(at);
            if (Character.isLetterOrDigit(character)) {
                plain.appendCodePoint(Character.toLowerCase(character));
            }
        }
        return plain.toString();
    }

    /** A bit for each character that the text has. One edit sets at most one, and clears at most one. */
    static long letters(String text) {
        long letters = 0;
        for (int at = 0; at < text.length(); at++) {
            letters |= 1L << (text.charAt(at) % Long.SIZE);
        }
        return letters;
    }

    static int allowedEdits(int length, BigDecimal share) {
        return BigDecimal.ONE
                .subtract(share)
                .multiply(BigDecimal.valueOf(length))
                .intValue();
    }

    static boolean reaches(String one, String other, BigDecimal share) {
        int allowed = allowedEdits(Math.max(one.length(), other.length()), share);
        if (Math.abs(one.length() - other.length()) > allowed) {
            return false;
        }
        int[] edits = new int[other.length() + 1];
        Arrays.setAll(edits, index -> index);
        for (int row = 1; row <= one.length(); row++) {
            int diagonal = edits[0];
            edits[0] = row;
            int fewest = row;
            for (int column = 1; column < edits.length; column++) {
                int replaced = diagonal + (one.charAt(row - 1) == other.charAt(column - 1) ? 0 : 1);
                diagonal = edits[column];
                edits[column] = Math.min(replaced, Math.min(diagonal, edits[column - 1]) + 1);
                fewest = Math.min(fewest, edits[column]);
            }
            if (fewest > allowed) {
                return false;
            }
        }
        return edits[other.length()] <= allowed;
    }
}
