package io.millrace.jms.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class GzipTest {
    @Test
    void aQueueMayHoldBothForms() {
        byte[] xml = ("<changes>" + "<v>1</v>".repeat(1000) + "</changes>").getBytes(UTF_8);
        byte[] packed = Gzip.pack(xml);

        assertThat(packed.length).isLessThan(xml.length / 10);
        assertThat(Gzip.unpack(packed)).isEqualTo(xml);
        assertThat(Gzip.unpack(xml)).isEqualTo(xml);
    }

    @Test
    void refusesWhatUnpacksBeyondTheLimit() {
        byte[] packed = Gzip.pack(new byte[1000]);

        assertThat(Gzip.unpack(packed, 1000)).hasSize(1000);
        assertThatThrownBy(() -> Gzip.unpack(packed, 999)).hasMessageContaining("message-too-large");
    }
}
