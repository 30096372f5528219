package io.millrace.postgresql.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.contracts.Damage;
import io.millrace.leg.Bookmark;
import io.millrace.model.Position;
import io.millrace.model.TableName;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoredBookmarkTest {
    @Test
    void opensFormat1WholeAndRefusesItDamaged() throws IOException {
        String stored;
        try (InputStream fixture = getClass().getResourceAsStream("bookmark.1.json")) {
            stored = Bookmark.FORMAT
                    .read(new String(fixture.readAllBytes(), UTF_8))
                    .position();
        }
        LogPosition position = LogPosition.of(new Position(stored));

        assertThat(position.write().text()).hasSameSizeAs(stored);
        assertThat(position.place()).isEqualTo(0x20502C8L);
        assertThat(new KnownTables(position.known()).get(TableName.parse("public.orders")))
                .isPresent();
        Damage.toText(List.of(position.known()), 300, KnownTables::new);
    }
}
