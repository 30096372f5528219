package io.millrace.jms.artemis;

import io.millrace.config.ListenAddress;
import io.millrace.config.Secret;
import io.millrace.config.Setting;
import io.millrace.config.Size;
import org.jspecify.annotations.Nullable;

/** The keys of the embedded broker. */
public record EmbeddedSettings(
        @Setting("Where outside programs connect. Without it, 127.0.0.1:61616 is opened if a queue target needs it.")
        @Nullable
        ListenAddress listen,

        @Setting(value = "The user that outside programs log in as.", orElse = "millrace")
        String user,

        @Setting("Their password. Without it, one is made and kept in the state directory.") @Nullable
        Secret password,

        @Setting(value = "The broker takes no more messages while its disk has less room than this.", orElse = "500MB")
        Size minDiskFree) {
    public EmbeddedSettings {
        if (password != null && password.reveal().isBlank()) {
            throw new IllegalArgumentException(
                    "the broker's password is empty; give one, or leave the key out to have one made");
        }
    }
}
