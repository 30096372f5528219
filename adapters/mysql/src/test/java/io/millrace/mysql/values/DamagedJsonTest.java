package io.millrace.mysql.values;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.model.TableName;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class DamagedJsonTest {
    private static final Definition COLUMN =
            new Definition("j", Family.JSON, 0, 0, false, Encoding.BINARY, List.of(), true);

    @Test
    void refusesAnArrayThatHoldsItself() {
        // No NULL, a length of 4000, and an array whose one item is an array at offset 0.
        byte[] image = Arrays.copyOf(HexFormat.of().parseHex("00" + "a00f0000" + "02" + "01000700" + "020000"), 4005);
        LoggedValues values = new LoggedValues(TableName.parse("t"), List.of(COLUMN), 1);

        assertThatThrownBy(() -> values.read(new Cursor(image, 0, image.length)))
                .hasMessageContainingAll("unreadable-value", "nested");
    }
}
