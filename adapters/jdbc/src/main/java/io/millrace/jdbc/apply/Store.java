package io.millrace.jdbc.apply;

import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.conflict.ConflictLog;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.write.Leniency;
import org.jspecify.annotations.Nullable;

/** What all tables of one connection are written with. */
record Store(
        Session session,
        TableKeeper keeper,
        LoadCopies copies,
        OthersRows others,
        Writes writes,
        ConflictLog conflicts,
        Refills refills,
        Sharing sharing,
        Leniency leniency,
        @Nullable Exchange exchange) {
    /** The record of a table that has been made. */
    HeldTable held(Slot slot) {
        return keeper.held().get(slot.id()).orElseThrow();
    }
}
