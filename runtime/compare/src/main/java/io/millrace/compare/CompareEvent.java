package io.millrace.compare;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** What a comparison tells as it goes: how far it is, twice a second, or the result for one table. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record CompareEvent(
        @Nullable Progress progress, @Nullable TableResult result) {
    /**
     * @param doing such as {@code hashing public.orders}
     * @param tablesDone of this target's {@code tables}
     * @param rows how many have been read of the table in hand, on both sides; 0 while the servers hash them
     */
    public record Progress(String target, String doing, int tablesDone, int tables, long rows) {}
}
