package io.millrace.leg;

import java.util.Locale;

/** What a leg is doing. */
public enum LegState {
    STARTING,
    LOADING,
    RUNNING,
    /** Connected, but nothing has been committed for a while, not even a heartbeat. */
    STALLED,
    /** Waiting out a passing problem. */
    RETRYING,
    /** Another process owns the leg. */
    STANDBY,
    /** Told to let go of its source and its sink, by a command or for a window of its schedule. */
    PAUSED,
    /** Waiting for its next run. */
    SCHEDULED,
    /** A lasting problem; someone has to act. */
    STOPPED,
    NOT_RUNNING;

    /** The code of the passing problem by which a source or a sink says that another process owns the leg. */
    public static final String STANDBY_CODE = "standby";

    /** The code of the problem that a paused leg is to whatever needs it to flow. */
    public static final String PAUSED_CODE = "paused";

    /** Whether the leg is meant not to flow. */
    public boolean resting() {
        return this == PAUSED || this == SCHEDULED;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
