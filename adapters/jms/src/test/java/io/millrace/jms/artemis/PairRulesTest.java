package io.millrace.jms.artemis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.jms.provider.JmsProvider;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PairRulesTest {
    @Test
    void eachBrokerOfAListGetsTheSharedParameters() {
        var pair = new ArtemisConnection("(tcp://a:1?enabledProtocols=x,y, tcp://b:2)?sslEnabled=true", null, null);

        assertThat(pair.urls())
                .containsExactly("tcp://a:1?enabledProtocols=x,y&sslEnabled=true", "tcp://b:2?sslEnabled=true");
        assertThatThrownBy(() -> new ArtemisConnection("(tcp://a:1,tcp://b)", null, null))
                .hasMessageContaining("(tcp://a:61616,tcp://b:61616)");
    }

    @Test
    void anAnswerAfterABreakCountsForNothing() {
        Term term = new Term("the pair");
        term.answered(System.nanoTime() - Term.BREAK.toNanos());

        assertThatThrownBy(() -> term.answered(System.nanoTime())).hasMessageContaining("stopped answering");
        assertThat(term.lasts()).isFalse();
        assertThat(term.proven()).isFalse();
    }

    @Test
    void aTrustStoreThatCannotBeReadIsNamed(@TempDir Path directory) {
        Path missing = directory.resolve("trust.p12");
        var settings = new ArtemisConnection("(tcp://127.0.0.1:1,tcp://127.0.0.1:2)", null, null, missing, null, false);

        try (JmsProvider provider = settings.provider()) {
            assertThatThrownBy(provider::connect).hasMessageContainingAll(missing.toString(), "(trust-store)");
        }
    }
}
