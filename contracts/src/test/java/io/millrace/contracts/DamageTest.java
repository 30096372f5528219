package io.millrace.contracts;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class DamageTest {
    @Test
    void findsAnIndexErrorAndAHugeAllocation() {
        assertThatThrownBy(() -> Damage.toText(List.of("4:text"), 300, text -> {
                    int length = Integer.parseInt(text.substring(0, text.indexOf(':')));
                    if (length < 1 << 27) {
                        text.getChars(2, 2 + length, new char[length], 0);
                    }
                }))
                .hasMessageContainingAll("IndexOutOfBoundsException", "too much memory");
    }
}
