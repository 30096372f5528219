package io.millrace.files.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.config.Size;
import io.millrace.files.format.BadRecordException;
import io.millrace.files.format.archive.Zip;
import io.millrace.files.format.text.Utf8;
import io.millrace.files.format.text.XmlCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a workbook's sheets share: their names, texts and number formats. */
public final class Workbook {
    private static final String MAIN = "xl/workbook.xml";
    private static final long MOST_SHARED_BYTES = 96L << 20;
    private static final int BYTES_PER_ITEM = 24;
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final Zip zip;
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<byte[]> strings = new ArrayList<>();
    private final List<NumberStyle> styles = new ArrayList<>();
    private boolean from1904;
    private long held;

    record Sheet(String name, String part, boolean hidden) {}

    private interface Visitor {
        void visit(XmlCursor element) throws IOException;
    }

    Workbook(Zip zip) throws IOException {
        this.zip = zip;
        Map<String, String> parts = new HashMap<>();
        Map<String, String> byType = new HashMap<>();
        visit("xl/_rels/workbook.xml.rels", element -> {
            String target = hold(element.attribute("Target"));
            String part = target.startsWith("/") ? target.substring(1) : "xl/" + target;
            parts.put(hold(element.attribute("Id")), part);
            byType.put(
                    hold(element.attribute("Type")
                            .substring(element.attribute("Type").lastIndexOf('/') + 1)),
                    part);
        });
        visit(MAIN, element -> {
            if (element.name().equals("sheet")) {
                sheets.add(new Sheet(
                        hold(element.attribute("name")),
                        parts.getOrDefault(element.attribute("id"), ""),
                        element.attribute("state").endsWith("idden")));
            } else if (element.name().equals("workbookPr")) {
                from1904 |= isTrue(element.attribute("date1904"));
            }
        });
        visit(byType.get("sharedStrings"), element -> {
            if (element.name().equals("si")) {
                strings.add(hold(richText(element)).getBytes(UTF_8));
            }
        });
        readStyles(byType.get("styles"));
    }

    public static boolean isOne(Zip zip) {
        return zip.has(MAIN);
    }

    List<Sheet> sheets() {
        return sheets;
    }

    XmlCursor read(String part) throws IOException {
        return new XmlCursor(zip.read(part));
    }

    String string(int index) {
        return new String(strings.get(index), UTF_8);
    }

    NumberStyle style(int index) {
        return index < styles.size() ? styles.get(index) : NumberStyle.GENERAL;
    }

    boolean from1904() {
        return from1904;
    }

    /** Consumes an element that holds runs of text. Phonetic guides are no part of the value. */
    static String richText(XmlCursor xml) throws IOException {
        StringBuilder text = new StringBuilder();
        int depth = xml.depth();
        while (xml.nextElementIn(depth)) {
            if (xml.name().equals("t")) {
                text.append(xml.elementText());
            } else if (xml.name().equals("rPh")) {
                xml.elementText();
            }
        }
        return unescape(text.toString());
    }

    static boolean isTrue(String text) {
        return Set.of("1", "true").contains(text.strip().toLowerCase(Locale.ROOT));
    }

    /** Excel writes control characters as {@code _x000D_}. */
    static String unescape(String text) {
        if (!text.contains("_x")) {
            return text;
        }
        String plain = ESCAPE.matcher(text)
                .replaceAll(
                        code -> Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(code.group(1), 16))));
        if (Utf8.hasLoneSurrogate(plain)) {
            throw BadRecordException.ofFile(
                    "invalid-text",
                    "the workbook",
                    BadRecordException.shown(plain) + " holds half of a surrogate pair",
                    "Correct the cell.");
        }
        return plain;
    }

    private void readStyles(@Nullable String part) throws IOException {
        Map<String, NumberStyle> custom = new HashMap<>();
        visit(part, element -> {
            String section = element.name();
            int depth = element.depth();
            while (depth == 2 && element.nextElementIn(depth)) {
                String id = hold(element.attribute("numFmtId"));
                if (section.equals("numFmts")) {
                    custom.put(id, NumberStyle.of(hold(element.attribute("formatCode"))));
                } else if (section.equals("cellXfs") && element.name().equals("xf")) {
                    styles.add(custom.containsKey(id) ? custom.get(id) : NumberStyle.builtIn(id));
                }
            }
        });
    }

    private void visit(@Nullable String part, Visitor visitor) throws IOException {
        if (part != null) {
            try (XmlCursor xml = read(part)) {
                while (xml.nextElementIn(0)) {
                    xml.renewBudget();
                    visitor.visit(xml);
                }
            }
        }
    }

    /** Counts a text that stays in memory. */
    private String hold(String text) {
        held += text.getBytes(UTF_8).length + BYTES_PER_ITEM;
        if (held > MOST_SHARED_BYTES) {
            throw BadRecordException.ofFile(
                    "workbook-too-large",
                    "the workbook",
                    "its distinct texts take more than " + new Size(MOST_SHARED_BYTES),
                    "Split it, or export it as CSV.");
        }
        return text;
    }
}
