package io.millrace.salesforce.target;

import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A write as the APIs take it.
 *
 * @param id what names it in the call: the external id of an upsert, or else the record's id
 * @param values spelt for Salesforce; none unless it is an upsert
 */
record Upload(Write write, String id, IdentityHashMap<Slot, @Nullable String> values) {
    static Upload byId(Write write, String id) {
        return new Upload(write, id, new IdentityHashMap<>(0));
    }

    /** Null, and then the write is refused, if a value does not fit. */
    static @Nullable Upload of(Write write, SalesforceTargetSettings.FineTimes fineTimes) {
        IdentityHashMap<Slot, @Nullable String> values = new IdentityHashMap<>(write.values.size());
        for (Map.Entry<String, Slot> slot : write.mapping.slots().entrySet()) {
            try {
                if (write.values.containsKey(slot.getKey())) {
                    values.put(slot.getValue(), slot.getValue().spell(write.values.get(slot.getKey()), fineTimes));
                }
            } catch (IllegalArgumentException e) {
                write.refusal = Refusal.unfit("column " + slot.getKey() + " does not fit "
                        + slot.getValue().name() + ": " + e.getMessage());
                return null;
            }
        }
        return new Upload(write, write.key, values);
    }
}
