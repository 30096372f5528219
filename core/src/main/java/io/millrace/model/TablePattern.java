package io.millrace.model;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Picks tables by name, as in {@code sales.*}. {@code *} stands for any text and {@code ?} for one character. A pattern
 * with no schema matches in every schema. Letter case counts.
 */
public final class TablePattern {
    private final String text;
    private final String schema;
    private final String name;

    private TablePattern(String text) {
        TableName parts = TableName.parse(text);
        this.text = text;
        this.schema = parts.schema().isEmpty() ? "*" : parts.schema();
        this.name = parts.name();
    }

    public static TablePattern parse(String text) {
        return new TablePattern(text);
    }

    public static boolean anyMatches(Collection<TablePattern> patterns, TableName table) {
        return patterns.stream().anyMatch(pattern -> pattern.matches(table));
    }

    public boolean matches(TableName table) {
        return fits(name, table.name()) && matchesSchema(table.schema());
    }

    public boolean matchesSchema(String schemaName) {
        return fits(schema, schemaName);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TablePattern pattern && text.equals(pattern.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }

    /** Only the latest star is ever tried again. A regular expression would try them all, which takes ages. */
    private static boolean fits(String glob, String text) {
        int inGlob = 0;
        int afterStar = -1;
        int starEnd = 0;
        for (int at = 0; at < text.length(); ) {
            int wanted = inGlob < glob.length() ? glob.codePointAt(inGlob) : -1;
            int found = text.codePointAt(at);
            if (wanted == '*') {
                afterStar = ++inGlob;
                starEnd = at;
            } else if (wanted == '?' || wanted == found) {
                inGlob += Character.charCount(wanted);
                at += Character.charCount(found);
            } else if (afterStar >= 0) {
                inGlob = afterStar;
                starEnd = text.offsetByCodePoints(starEnd, 1);
                at = starEnd;
            } else {
                return false;
            }
        }
        while (glob.startsWith("*", inGlob)) {
            inGlob++;
        }
        return inGlob == glob.length();
    }
}
