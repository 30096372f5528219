package io.millrace.alert;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.mail.AuthenticationFailedException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailTargetTest {
    @ParameterizedTest
    @CsvSource({
        "535 5.7.8 Authentication credentials invalid, Barred",
        "No authentication mechanisms supported by both server and client, Barred",
        "454 4.7.0 Temporary authentication failure, Busy",
        "[EOF], Busy"
    })
    void failedLoginStopsOnlyIfItIsForGood(String reply, String outcome) {
        assertThat(MailTarget.outcome(new AuthenticationFailedException(reply), reply)
                        .getClass()
                        .getSimpleName())
                .isEqualTo(outcome);
    }
}
