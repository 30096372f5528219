package io.millrace.config;

/**
 * A target's place in its pipeline.
 *
 * @param pipeline see {@link Origin#pipeline}
 * @param exactSource whether the source tells every change, as a log does. A missing or an unexpected row then means
 *     that the target has drifted. Otherwise inserts and updates are upserts, and deleting a missing row is no error.
 * @param unorderedSource see {@link SourceDefinition#unordered}
 */
public record TargetRole(
        String pipeline, String target, LoadMode load, boolean exactSource, boolean unorderedSource, Origin origin) {
    /** In a pipeline with one source. */
    public TargetRole(String pipeline, String target, LoadMode load, boolean exactSource) {
        this(pipeline, target, load, exactSource, false, Origin.only(pipeline));
    }

    /** Whether the rows have been through the foreign keys and triggers of the source's database. */
    public boolean checkedAtSource() {
        return exactSource || unorderedSource;
    }
}
