package io.millrace.expressions;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A regular expression in RE2's syntax, which takes time in proportion to the text. It can be a setting. */
public final class Regex {
    private static final int LONGEST = 4000;
    private static final int LONGEST_WRITTEN_OUT = 100_000;
    private static final Pattern PIECE =
            Pattern.compile("\\{(?:\\d+,)?(\\d{1,4}),?}|\\\\.|\\[(?:\\\\.|[^]])+]|.", Pattern.DOTALL);

    private final Pattern pattern;

    private Regex(Pattern pattern) {
        this.pattern = pattern;
    }

    public static Regex parse(String text) {
        if (text.length() > LONGEST || writtenOut(text) > LONGEST_WRITTEN_OUT) {
            throw new IllegalArgumentException("a regular expression may have at most " + LONGEST + " characters, and "
                    + LONGEST_WRITTEN_OUT + " with its counted repeats written out");
        }
        try {
            return new Regex(Pattern.compile(text));
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a regular expression: " + e.getDescription()
                            + "; use RE2's syntax, which has no look-around and no back-references",
                    e);
        }
    }

    public boolean isIn(String text) {
        return pattern.matcher(text).find();
    }

    /** The first match's first group, or all of it if there are no groups; null if nothing matches. */
    public @Nullable String extract(String text) {
        Matcher match = pattern.matcher(text);
        return match.find() ? match.group(Math.min(1, match.groupCount())) : null;
    }

    /** Replaces every match. {@code $1} stands for the first group. */
    public String replace(String text, String replacement) {
        try {
            return pattern.matcher(text).replaceAll(replacement);
        } catch (IndexOutOfBoundsException e) {
            throw new IllegalArgumentException("the replacement names a group that the pattern lacks", e);
        }
    }

    /** Refuses a replacement that names a group which the pattern lacks. */
    public void requireGroups(String replacement) {
        Matcher group = Pattern.compile("\\\\.|\\$(\\d)").matcher(replacement);
        while (group.find()) {
            if (group.group(1) != null && Integer.parseInt(group.group(1)) > pattern.groupCount()) {
                throw new IllegalArgumentException(
                        "the pattern has no group " + group.group(1) + "; write \\$ for a dollar itself");
            }
        }
    }

    @Override
    public String toString() {
        return pattern.pattern();
    }

    /** About how long it is once RE2 has written out its repeats, which multiply when they are nested. */
    private static double writtenOut(String text) {
        Deque<Double> groupStarts = new ArrayDeque<>();
        double length = 0;
        double last = 0;
        for (Matcher pieces = PIECE.matcher(text); pieces.find(); ) {
            if (pieces.group(1) != null) {
                length += last * Math.max(0, Integer.parseInt(pieces.group(1)) - 1);
            } else if (pieces.group().equals("(")) {
                groupStarts.push(length);
            } else if (pieces.group().equals(")") && !groupStarts.isEmpty()) {
                last = length - groupStarts.pop();
            } else {
                length++;
                last = 1;
            }
        }
        return length;
    }
}
