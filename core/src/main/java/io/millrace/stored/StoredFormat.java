package io.millrace.stored;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.millrace.problem.Problem;
import java.io.UncheckedIOException;

/**
 * Writes a record as a JSON object with a {@code format} number, and refuses what it cannot read whole.
 *
 * @param what how a message names the thing, such as "bookmark"
 */
public record StoredFormat<T extends Record>(String what, int version, Class<T> type) {
    private static final String FORMAT = "format";
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES);

    public String write(T value) {
        try {
            return "{\"" + FORMAT + "\":" + version + ","
                    + JSON.writeValueAsString(value).substring(1);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public T read(String text) {
        try {
            JsonNode tree = JSON.readTree(text);
            if (!(tree instanceof ObjectNode fields) || !fields.path(FORMAT).isInt()) {
                throw damaged(what).exception();
            }
            requireKnown(what, fields.remove(FORMAT).intValue(), version);
            T value = JSON.treeToValue(fields, type);
            if (!Completeness.isWhole(value)) {
                throw damaged(what).exception();
            }
            return value;
        } catch (JsonProcessingException e) {
            throw damaged(what).exception(e);
        }
    }

    /** Refuses a format that a later release wrote. */
    public static void requireKnown(String what, int found, int known) {
        if (found > known) {
            throw Problem.lasting(
                            "newer-format",
                            "the " + what + " has format " + found + ", and this Millrace reads up to " + known,
                            "Run the release of Millrace that wrote it, or a later one.")
                    .exception();
        }
    }

    /** For anything stored that cannot be read. */
    public static Problem damaged(String what) {
        return Problem.lasting(
                "damaged-state",
                "the " + what + " cannot be read: it is damaged, or Millrace did not write it",
                "Restore it, or start the pipeline anew with 'millrace remove --pipeline NAME' and 'millrace run'.");
    }
}
