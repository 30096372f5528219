package io.millrace.salesforce.target;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.millrace.model.Kind;
import io.millrace.salesforce.rest.Field;
import io.millrace.salesforce.rest.Org;
import io.millrace.salesforce.rest.Queries;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls the sObject Collections API, and notes each record's refusal in its write. */
final class CollectionCalls {
    private static final int RECORDS_A_CALL = 200;
    // A URI may have 16,384 bytes.
    private static final int LONGEST_LIST = 12_000;

    private final Org org;

    CollectionCalls(Org org) {
        this.org = org;
    }

    void upsert(Mapping mapping, List<Upload> uploads) {
        inCalls(uploads, some -> {
            ObjectNode request = Org.JSON.createObjectNode().put("allOrNone", false);
            ArrayNode records = request.putArray("records");
            for (Upload upload : some) {
                ObjectNode record = record(records, mapping);
                upload.values().forEach((slot, value) -> put(record, slot, value));
            }
            return org.send(
                            "PATCH",
                            "composite/sobjects/" + mapping.object() + "/"
                                    + mapping.key().name(),
                            request)
                    .json("upsert " + mapping.object());
        });
    }

    void delete(Mapping mapping, List<Upload> uploads) {
        inCalls(
                uploads,
                some -> org.delete("composite/sobjects?allOrNone=false&ids="
                                + some.stream().map(Upload::id).collect(Collectors.joining(",")))
                        .json("delete from " + mapping.object()));
    }

    /** Gives the record with each id its write's external id. */
    void rekey(Mapping mapping, List<Upload> uploads) {
        inCalls(uploads, some -> {
            ObjectNode request = Org.JSON.createObjectNode().put("allOrNone", false);
            ArrayNode records = request.putArray("records");
            for (Upload upload : some) {
                put(record(records, mapping).put("Id", upload.id()), mapping.key(), upload.write().key);
            }
            return org.send("PATCH", "composite/sobjects", request).json("update " + mapping.object());
        });
    }

    /** The ids of the records that have each external id. */
    Map<String, List<String>> find(Mapping mapping, List<String> keys) {
        Map<String, List<String>> ids = new HashMap<>();
        Field key = mapping.key().field();
        for (int next = 0; next < keys.size(); ) {
            List<String> literals = new ArrayList<>();
            for (int length = 0; next < keys.size() && length < LONGEST_LIST; next++) {
                String literal = mapping.key().isNumber() ? keys.get(next) : Queries.literal(keys.get(next));
                literals.add(literal);
                length += Queries.encode(literal + ",").length();
            }
            Queries.select(
                    org,
                    "SELECT Id, " + key.name() + " FROM " + mapping.object() + " WHERE " + key.name() + " IN ("
                            + String.join(",", literals) + ")",
                    "look up " + mapping.object(),
                    record -> ids.computeIfAbsent(requireNonNull(key.in(record)), unused -> new ArrayList<>())
                            .add(record.path("Id").asText()));
        }
        return ids;
    }

    private static void inCalls(List<Upload> uploads, Function<List<Upload>, JsonNode> call) {
        for (int from = 0; from < uploads.size(); from += RECORDS_A_CALL) {
            List<Upload> some = uploads.subList(from, Math.min(uploads.size(), from + RECORDS_A_CALL));
            JsonNode results = call.apply(some);
            for (int index = 0; index < some.size(); index++) {
                Write write = some.get(index).write();
                Refusal refusal = refusal(results.path(index));
                if (refusal != null && !(write.deletes() && refusal.code().equals("ENTITY_IS_DELETED"))) {
                    write.refusal = refusal;
                }
            }
        }
    }

    private static @Nullable Refusal refusal(JsonNode result) {
        JsonNode error = result.path("errors").path(0);
        return result.path("success").asBoolean()
                ? null
                : new Refusal(
                        error.path("statusCode").asText("NO_RESULT"),
                        error.path("message").asText().replaceAll("\\s+", " "));
    }

    private static ObjectNode record(ArrayNode records, Mapping mapping) {
        ObjectNode record = records.addObject();
        record.putObject("attributes").put("type", mapping.object());
        return record;
    }

    private static void put(ObjectNode record, Slot slot, @Nullable String value) {
        if (value == null) {
            record.putNull(slot.field().name());
            return;
        }
        ObjectNode holder =
                slot.parent().isEmpty() ? record : record.putObject(slot.field().relationship());
        if (slot.isNumber()) {
            holder.put(slot.value().name(), new BigDecimal(value));
        } else if (slot.value().kind() == Kind.BOOLEAN) {
            holder.put(slot.value().name(), Boolean.parseBoolean(value));
        } else {
            holder.put(slot.value().name(), value);
        }
    }
}
