package io.millrace.listener.settings;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.millrace.files.transport.FilePaths;

/**
 * Picks files by name, whatever the letter case: {@code *}, {@code ?}, {@code [0-9]} and {@code {csv,txt}}. A pattern
 * with a slash is matched against the path below the directory, where {@code **} crosses directories.
 */
public final class Glob {
    private static final int LONGEST = 1000;
    private static final Pattern TOKEN = Pattern.compile("\\*\\*/?|\\[!?[\\w-]+]|.", Pattern.DOTALL);

    private final String text;
    // RE2's, since Java's own takes ages to try many stars on a long name.
    private final Pattern pattern;

    private Glob(String text, Pattern pattern) {
        this.text = text;
        this.pattern = pattern;
    }

    public static Glob parse(String text) {
        if (text.length() > LONGEST) {
            throw new IllegalArgumentException("a pattern of file names may have at most " + LONGEST + " characters");
        }
        StringBuilder regex = new StringBuilder();
        int braces = 0;
        for (Matcher tokens = TOKEN.matcher(text); tokens.find(); ) {
            String token = tokens.group();
            braces += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
            regex.append(
                    switch (token) {
                        case "**/" -> "(?:.*/)?";
                        case "**" -> ".*";
                        case "*" -> "[^/]*";
                        case "?" -> "[^/]";
                        case "{" -> "(?:";
                        case "}" -> ")";
                        case "," -> braces > 0 ? "|" : ",";
                        default -> token.length() > 2 ? token.replace('!', '^') : Pattern.quote(token);
                    });
        }
        try {
            return new Glob(text, Pattern.compile(regex.toString(), Pattern.CASE_INSENSITIVE | Pattern.DOTALL));
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a pattern of file names; write one such as \"ord*.{csv,txt}\"", e);
        }
    }

    public boolean matches(String path) {
        return pattern.matcher(crossesDirectories() ? path : FilePaths.name(path))
                .matches();
    }

    public boolean crossesDirectories() {
        return text.indexOf('/') >= 0;
    }

    @Override
    public String toString() {
        return text;
    }
}
