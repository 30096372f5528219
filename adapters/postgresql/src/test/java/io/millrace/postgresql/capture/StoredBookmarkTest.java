package io.millrace.postgresql.capture;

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
        LogPosition position = LogPosition.of(new Position(stored));

        assertThat(position.write().text()).hasSameSizeAs(stored);
        assertThat(position.place()).isEqualTo(0x20502C8L);
        assertThat(new KnownTables(position.known()).get(TableName.parse("public.orders")))
                .isPresent();
        Damage.toText(List.of(position.known()), 300, KnownTables::new);
    }
}
