package io.millrace.configfile.operations;

import io.millrace.config.Setting;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What ends a run, other than its having caught up. */
public record Until(
        @Setting("Do not end on catching up, but once nothing has come for this long.") @Nullable
        Duration idle,

        @Setting("Take at most this many files from each source.") @Nullable
        Long files,

        @Setting("End once this many changes have been taken.") @Nullable
        Long rows,

        @Setting("End after this long.") @Nullable Duration elapsed) {
    public static final Until CAUGHT_UP = new Until(null, null, null, null);

    public Until {
        if ((files != null && files < 1) || (rows != null && rows < 1) || (elapsed != null && elapsed.isZero())) {
            throw new IllegalArgumentException("the limit allows nothing; write 1 or more");
        }
    }
}
