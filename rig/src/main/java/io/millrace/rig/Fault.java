package io.millrace.rig;

import java.util.Locale;

/** What is done to one of the four processes. In this order, a backup catches up while other things fail. */
public enum Fault {
    KILL_BACKUP,
    KILL_OWNER,
    FREEZE_BACKUP,
    FREEZE_OWNER,
    KILL_PRIMARY,
    FREEZE_PRIMARY;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
