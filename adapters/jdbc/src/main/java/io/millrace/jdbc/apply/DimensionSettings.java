package io.millrace.jdbc.apply;

import io.millrace.config.Setting;
import io.millrace.model.TableName;
import java.util.Map;
import java.util.TreeMap;

/** One of a fact table's {@code dimensions}. */
public record DimensionSettings(
        @Setting("The source's table that this target keeps in mode scd2.")
        TableName table,

        @Setting(value = "The columns of the dimension's key, by the fact's that equal them.", nonEmpty = true)
        Map<String, String> match,

        @Setting("The fact's column with the time that picks the version.")
        String at) {
    /** The same however the config orders its keys. */
    String shaping() {
        return table + " by " + new TreeMap<>(match) + " at " + at;
    }
}
