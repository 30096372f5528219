package io.millrace.damage;

import io.millrace.contracts.Changes;
import io.millrace.contracts.Damage;
import io.millrace.leg.Source;
import io.millrace.model.Audience;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.Reason;
import io.millrace.model.Reshape;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.model.Transaction;
import io.millrace.stored.EntryBytes;
import io.millrace.stored.RowBytes;
import io.millrace.stored.spool.Spool;
import io.millrace.xml.ChangesReader;
import io.millrace.xml.ChangesWriter;
import io.millrace.xml.Envelope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes as messages and state files hold them. */
class DamagedChangesTest {
    private static final Table TABLE = Changes.table("orders", "id int32", "note text", "total decimal(12,2)");
    private static final Change INSERT = Changes.insert(TABLE, "7", "a<\u0001é", null);
    private static final Transaction TRANSACTION = Changes.transaction(
            INSERT,
            Changes.update(TABLE, Changes.row("7", "b", "1.00"), Changes.row("8", Changes.ABSENT, "2.00")),
            Changes.delete(TABLE, "8", null, null),
            new Change.Truncate(TABLE));

    @Test
    void xmlMessages() {
        List<Entry> entries = List.of(Changes.begin(Reason.REFRESH, TABLE), TRANSACTION, Changes.end(TABLE));
        Envelope envelope = Envelope.of("orders", "6f1c0e52", 42);
        ChangesReader reader = new ChangesReader();
        Damage.toBytes(
                List.of(
                        ChangesWriter.compact().write(envelope, entries),
                        ChangesWriter.named().write(envelope, entries)),
                2000,
                reader::read);
    }

    @Test
    void storedTransactions() {
        Damage.toBytes(
                List.of(EntryBytes.write(TRANSACTION), EntryBytes.write(new Reshape(TABLE, Audience.EVERYONE))),
                2000,
                EntryBytes::read);
    }

    @Test
    void storedRows() {
        Damage.toBytes(
                List.of(RowBytes.of(Changes.row("7", null, Changes.ABSENT, "x".repeat(130)))),
                1000,
                bytes -> RowBytes.read(bytes, 0, bytes.length, new RowBuilder()));
    }

    @Test
    void spooledChanges(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("1.changes");
        try (Spool spool = new Spool(file)) {
            // A spool has a file only once it is larger than a batch.
            for (int count = 0; count <= Source.BATCH_CHANGES; count++) {
                spool.add(INSERT);
            }
            spool.keep();
            Damage.toBytes(
                    List.of(Files.readAllBytes(file)),
                    100,
                    bytes -> Spool.replay(Files.write(directory.resolve("copy"), bytes), change -> {}));
        }
    }
}
