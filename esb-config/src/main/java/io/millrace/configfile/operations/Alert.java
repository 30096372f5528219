package io.millrace.configfile.operations;

import io.millrace.config.Messenger;
import io.millrace.config.Setting;
import io.millrace.config.Size;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry under {@code alerts}: who is told about Millrace itself, and of what. */
public record Alert(String name, Messenger messenger, List<String> to, When when) {
    public record When(
            @Setting(value = "When a leg stops or a run fails.", orElse = "true")
            boolean stopped,

            @Setting("When a leg has been retrying for this long. Left out: 5m, unless stopped is false.") @Nullable
            Duration down,

            @Setting("When a leg is this far behind its source.") @Nullable
            Duration lag,

            @Setting("When a target has this many transactions parked.") @Nullable
            Long parked,

            @Setting("When a source keeps this much log for a pipeline.") @Nullable
            Size sourceLogHeld) {
        public static final When STOPPED = new When(true, null, null, null, null);

        public When {
            down = down == null && stopped ? Duration.ofMinutes(5) : down;
            if (lag != null && lag.toSeconds() < 5) {
                throw new IllegalArgumentException("a quiet pipeline shows a lag of some seconds; write 5s or more");
            }
            if ((parked != null && parked < 1) || (sourceLogHeld != null && sourceLogHeld.bytes() == 0)) {
                throw new IllegalArgumentException("a limit of 0 is always reached; write a larger one");
            }
        }
    }
}
