package io.millrace.mysql.capture;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.contracts.Damage;
import io.millrace.jdbc.log.StoredBookmarks;
import io.millrace.model.Position;
import io.millrace.model.TableName;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoredBookmarkTest {
    @Test
    void opensFormat1WholeAndRefusesItDamaged() throws IOException {
        String stored = StoredBookmarks.position(getClass(), 1);
        BinlogPosition position = BinlogPosition.of(new Position(stored));

        assertThat(position.write().text()).hasSameSizeAs(stored);
        assertThat(position.mark().place()).isEqualTo(68719512951L);
        assertThat(new KnownTables(position.known()).followed()).containsExactly(TableName.parse("billing.invoices"));
        Damage.toText(List.of(position.known()), 300, KnownTables::new);
    }
}
