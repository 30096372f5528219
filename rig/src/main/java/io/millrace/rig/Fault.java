package io.millrace.rig;

import java.util.Locale;

/** What is done to one of the four processes. They are to come in this order, while one Millrace owns every leg. */
public enum Fault {
    KILL_OWNER,
    FREEZE_OWNER,
    KILL_PRIMARY,
    FREEZE_PRIMARY,
    FREEZE_BACKUP,
    KILL_BACKUP;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
