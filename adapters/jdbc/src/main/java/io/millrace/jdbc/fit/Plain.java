package io.millrace.jdbc.fit;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import io.millrace.model.Column;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Gives a value one spelling, where two databases that both hold it exactly may each have their own. */
public final class Plain {
    private static final Set<String> PADDED = Set.of("char", "nchar", "character", "bpchar");
    private static final Set<Kind> VERBATIM = Set.of(Kind.TEXT, Kind.NATIVE, Kind.XML, Kind.BYTES);

    private Plain() {}

    /**
     * Empty if the column gives the source's values back as they were spelt.
     *
     * @param base the name of the column's type
     */
    public static Optional<UnaryOperator<String>> spelling(ColumnType source, ColumnType stored, String base) {
        if (stored.kind() == Kind.JSON) {
            return Optional.of(Documents::plain);
        }
        Kind kind = VERBATIM.contains(source.kind()) ? stored.kind() : source.kind();
        // Where a decimal's places are kept, 1.0 and 1.00 differ.
        boolean keepsPlaces = source.kind() == Kind.DECIMAL
                && (stored.kind() == Kind.TEXT || (stored.kind() == Kind.DECIMAL && stored.precision() == null));
        boolean respelt = kind == Kind.FLOAT32
                || kind == Kind.FLOAT64
                || (kind == Kind.DECIMAL && !keepsPlaces)
                || (kind != source.kind() && !VERBATIM.contains(kind));
        if (respelt) {
            return Optional.of(text -> of(kind, text));
        }
        return stored.kind() == Kind.TEXT && PADDED.contains(base) ? Optional.of(Plain::unpadded) : Optional.empty();
    }

    /**
     * Whether a source finds its row by a key in that one spelling. To it, text in another spelling is another value,
     * unless it pads the text itself. A document in one spelling is no longer a document.
     */
    public static boolean findsRespelt(Column source, ColumnType stored) {
        if (source.kind() == Kind.JSON || stored.kind() == Kind.JSON) {
            return false;
        }
        String base = String.valueOf(source.nativeType()).split("\\(", 2)[0].toLowerCase(Locale.ROOT);
        return !VERBATIM.contains(source.kind()) || (stored.kind() == Kind.TEXT && PADDED.contains(base));
    }

    /** Without the zeros that end a fraction, and without padding. */
    public static String of(Kind kind, String text) {
        if (kind == Kind.TEXT) {
            return unpadded(text);
        }
        String plain = Canonical.orAsItIs(ColumnType.of(kind), text);
        if (kind != Kind.DECIMAL || plain.indexOf('.') < 0) {
            return plain;
        }
        int end = plain.length();
        while (plain.charAt(end - 1) == '0') {
            end--;
        }
        return plain.substring(0, plain.charAt(end - 1) == '.' ? end - 1 : end);
    }

    /** Whether a column of this kind could hold the text, so that a database can be asked for it. */
    public static boolean isValue(Kind kind, String text) {
        String value = Canonical.of(ColumnType.of(kind), text);
        return value != null
                && switch (kind) {
                    case INT16 -> Long.parseLong(value) == (short) Long.parseLong(value);
                    case INT32 -> Long.parseLong(value) == (int) Long.parseLong(value);
                    default -> true;
                };
    }

    /** Only spaces pad: a tab or a line break at the end makes another value. */
    public static String unpadded(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    /** Databases order a document's members, space them and spell its numbers as they like. */
    private static final class Documents {
        private static final ObjectMapper JSON = JsonMapper.builder()
                .enable(
                        DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build();

        static String plain(String text) {
            try {
                return append(JSON.readTree(text), new StringBuilder()).toString();
            } catch (JsonProcessingException e) {
                return text;
            }
        }

        private static StringBuilder append(JsonNode node, StringBuilder text) {
            if (node.isObject()) {
                text.append('{');
                node.properties().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .forEach(member -> append(
                                        member.getValue(),
                                        text.append(TextNode.valueOf(member.getKey()))
                                                .append(':'))
                                .append(','));
                return text.append('}');
            }
            if (node.isArray()) {
                text.append('[');
                node.forEach(element -> append(element, text).append(','));
                return text.append(']');
            }
            return text.append(node.isNumber() ? node.decimalValue().stripTrailingZeros() : node);
        }
    }
}
