package io.millrace.salesforce.target;

import io.millrace.model.TableName;

/** A record, as a table's rows name it. */
record Name(TableName table, String key) {
    static Name of(Mapping mapping, String key) {
        return new Name(mapping.table().name(), key);
    }
}
