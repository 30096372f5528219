package io.millrace.compare;

import io.millrace.reading.Counterpart;
import io.millrace.reading.Rows;
import io.millrace.step.Lineage;

/** A target's table, and the rows that it should hold. */
record Pairing(Lineage lineage, ExpectedRows expected, Counterpart.Held held, Measure measure) {
    Rows actual() {
        return held.rows();
    }

    /** Whether a row that only the target has is a difference. */
    boolean countsExtraRows() {
        return held.othersRows() == null;
    }
}
