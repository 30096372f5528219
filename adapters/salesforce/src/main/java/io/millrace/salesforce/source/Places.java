package io.millrace.salesforce.source;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.millrace.model.Audience;
import io.millrace.model.LoadScope;
import io.millrace.stored.StoredFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The source's position. Times are milliseconds on the org's clock.
 *
 * @param org the org's id
 * @param places by object or event
 */
record Places(String org, Map<String, Place> places) {
    static final StoredFormat<Places> FORMAT = new StoredFormat<>("Salesforce position", 1, Places.class);

    /** @param shape see {@link Subject#fingerprint} */
    record Place(
            String shape,
            @Nullable Replay replay,
            @Nullable Window window,
            @Nullable Load load) {}

    /**
     * @param id of the last event that was wholly read, in hexadecimal
     * @param since when the topic was first read
     * @param skipping whether events from before then are still being passed over
     * @param records how many of the next event's records have been read
     */
    record Replay(@Nullable String id, long since, boolean skipping, int records) {}

    /** Changes before {@code from} have been read, and so have those before {@code until} with ids up to {@code id}. */
    record Window(long from, long until, String id) {}

    /**
     * @param job the bulk query, once there is one
     * @param locator names the page being read; empty for the first
     * @param skip how many rows of that page have been read
     * @param rows how many rows have been read in all
     * @param read whether all have
     */
    record Load(
            Audience audience,
            @Nullable String job,
            String locator,
            int skip,
            long rows,
            boolean read,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            LoadScope scope) {
        static Load begun(Audience audience, @Nullable LoadScope scope) {
            return new Load(audience, null, "", 0, 0, false, scope);
        }

        Load at(@Nullable String nextJob, String page, int skipped, long rowsRead, boolean all) {
            return new Load(audience, nextJob, page, skipped, rowsRead, all, scope);
        }
    }
}
