package io.millrace.model;

/** Why a stream is opened or a table is loaded. */
public enum Reason {
    /** The target or the table is new. Whatever the target already holds is not ours to overwrite unasked. */
    INITIAL,
    /** What the target holds is ours, and is to be made equal to the source. */
    REFRESH,
    /** For a stream only: the target may already hold the changes that come until it has caught up. */
    OVERLAP
}
