package io.millrace.config;

/**
 * A file that a source has set aside, whole or in part.
 *
 * @param id names it for {@link SourceDefinition#replayRejected}
 * @param file its name when it came
 * @param place where a person finds the file, or its report if only records were rejected
 * @param report the beginning of its report
 */
public record Rejected(String id, String file, Extent extent, long epochMillis, String place, String report) {
    public enum Extent {
        FILE,
        /** A dump that would delete too much. */
        HELD,
        /** The other records were delivered, so the file cannot be replayed. */
        RECORDS
    }
}
