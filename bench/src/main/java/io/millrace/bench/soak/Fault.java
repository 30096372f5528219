package io.millrace.bench.soak;

import java.util.Locale;

/** What the soak does to Millrace. */
enum Fault {
    KILL,
    TERMINATE,
    FREEZE,
    REFRESH,
    FULL_DISK,
    RESTART_POSTGRESQL,
    CRASH_POSTGRESQL,
    RESTART_MYSQL,
    CRASH_MYSQL,
    FREEZE_MYSQL,
    RESTART_BROKER,
    SERVICE_DOWN,
    CUT,
    LOST_ANSWER,
    SILENCE;

    boolean endsProcess() {
        return this == KILL || this == TERMINATE;
    }

    /** These take turns with each other, and overlap with the rest. */
    boolean aimsAtProcess() {
        return endsProcess() || this == FREEZE || this == REFRESH;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
