package io.millrace.jdbc.reading;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.Row;
import org.junit.jupiter.api.Test;

class PortionsTest {
    private final Portions portions = new Portions(2000);

    @Test
    void asksForManySmallRowsAndFewLargeOnes() {
        assertThat(sizeAfter(5000, Row.of("small"))).isEqualTo(2000);
        assertThat(sizeAfter(5000, Row.of("x".repeat(1 << 20)))).isLessThan(5);
    }

    private int sizeAfter(int count, Row row) {
        for (int read = 0; read < count; read++) {
            if (portions.add(row)) {
                portions.next();
            }
        }
        return portions.size();
    }
}
