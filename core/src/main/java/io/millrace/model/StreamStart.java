package io.millrace.model;

/** Opens a new stream for a target: its queue starts again at sequence 1, under this id. Other sinks ignore it. */
public record StreamStart(String stream, Reason reason, Audience audience) implements Entry {
    /** An overlap lasts to the end of the first batch, this one included, that says how far it has caught up. */
    public static boolean opensOverlap(Entry entry) {
        return entry instanceof StreamStart start && start.reason == Reason.OVERLAP;
    }
}
