package io.millrace.files.format.grid;

import io.millrace.files.format.BadRecordException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Recognises a row of units under the header: it holds no value, and has a unit where a later row has a number. */
final class UnitsRow {
    private static final int ROWS = 50;
    private static final int LONGEST = 40;
    private static final Pattern UNIT = Pattern.compile("(?iu)[\\[(](?!none|null|blank|empty|unknown|n/?a|\\d).+[\\])]"
            + "|(in )?([kmt]?(eur|usd|gbp|chf|jpy|cad|aud|\\p{Sc})|%|‰|°[cf]?|deg ?[cf]?|pcs\\.?|pieces|units|stk\\.?|stück"
            + "|[kcmµn]?m[23²³]?|[kmµ]?g|t|lbs?|oz|ft|in|mi|[mh]?l|m?s|sec|min|h|hrs?|hours|days|years"
            + "|[kmg]?wh?|[km]?[va]|[kmg]?hz|[hkm]?pa|m?bar|psi|rpm|mph|ppm|[kmgt]b)(/\\p{L}{1,5}[23²³]?)?");
    /** More often a grade or a size than a unit. */
    private static final Pattern SIZE = Pattern.compile("[A-Z]");

    private static final Pattern NUMBER = Pattern.compile("[-+]?[.,]?\\d[\\d.,' ]*([eE][-+]?\\d+)?");

    /** As sqlcmd and SQL*Plus write it. */
    private static final Pattern UNDERLINE = Pattern.compile("-{2,}");

    private final BitSet undeclared;
    private final Map<Integer, String> units = new TreeMap<>();
    private String place = "";
    private int rows;

    /** @param undeclared the cells of columns that have no type; a declared one says what is a value */
    UnitsRow(BitSet undeclared) {
        this.undeclared = undeclared;
    }

    /** Takes the rows from the first on, and tells whether it wants another. Throws once the first is known for one. */
    boolean check(Cells cells, String rowPlace) {
        List<String> texts = cells.texts().stream().map(String::strip).toList();
        if (rows++ == 0) {
            place = rowPlace;
            if (texts.size() > 1 && !undeclared.isEmpty() && texts.stream().allMatch(UNDERLINE.asMatchPredicate())) {
                throw refused("the row looks like a line under the header");
            }
            boolean onlyDashes = texts.stream().allMatch(text -> text.isEmpty() || text.equals("-"));
            if (texts.stream().noneMatch(HeaderSearch::isValue)) {
                undeclared.stream()
                        .filter(cell -> cell < texts.size()
                                && (onlyDashes
                                        ? !texts.get(cell).isEmpty()
                                        : is(UNIT, texts.get(cell)) && !is(SIZE, texts.get(cell))))
                        .forEach(cell -> units.put(cell, texts.get(cell)));
            }
            return !units.isEmpty();
        }
        for (int cell : List.copyOf(units.keySet())) {
            String below = cell < texts.size() ? texts.get(cell) : "";
            String unit = below.isEmpty() ? null : units.remove(cell);
            if (unit != null && is(NUMBER, below)) {
                throw refused(BadRecordException.shown(unit) + " above numbers looks like part of a row of units");
            }
        }
        return !units.isEmpty() && rows < ROWS;
    }

    private BadRecordException refused(String cause) {
        return BadRecordException.ofFile(
                "units-row",
                place,
                cause,
                "Remove the row; or list the columns under names in the format, and set skip-lines to pass over it and the header. If it is a record, declare that column as text under types.");
    }

    private static boolean is(Pattern pattern, String text) {
        return text.length() <= LONGEST && pattern.matcher(text).matches();
    }
}
