package io.millrace.salesforce.target;

import static java.util.Objects.requireNonNull;

import io.millrace.model.Row;
import io.millrace.model.Table;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one shape of a table goes into an object.
 *
 * @param slots by the column's name, the key's included
 * @param keyColumn the column that holds the external id
 */
record Mapping(Table table, String object, Map<String, Slot> slots, String keyColumn) {
    Slot key() {
        return requireNonNull(slots.get(keyColumn));
    }

    /** The row's external id, spelt as the org will return it; empty if it is NULL, absent or unfit. */
    String keyOf(Row row) {
        int field = table.indexOf(keyColumn);
        String text = row.isAbsent(field) ? null : row.text(field);
        try {
            String key = Objects.requireNonNullElse(key().spell(text, SalesforceTargetSettings.FineTimes.REFUSE), "");
            // The org trims text, which would give two rows one record.
            return key.equals(key.strip()) ? key : "";
        } catch (IllegalArgumentException e) {
            return "";
        }
    }

    /** Lays the row's values over the given ones, by column. */
    void addValues(Row row, Map<String, @Nullable String> values) {
        for (String column : slots.keySet()) {
            int field = table.indexOf(column);
            if (!row.isAbsent(field)) {
                values.put(column, row.text(field));
            }
        }
    }

    /** Whether its records may point to the other's. */
    boolean isChildOf(Mapping other) {
        return !object.equals(other.object) && pointsTo(other.object);
    }

    boolean pointsTo(String parent) {
        return slots.values().stream().anyMatch(slot -> slot.parent().equals(parent));
    }
}
