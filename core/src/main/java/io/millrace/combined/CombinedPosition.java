package io.millrace.combined;

import io.millrace.leg.LoadRequest;
import io.millrace.model.LoadEnd;
import io.millrace.model.Position;
import io.millrace.stored.StoredFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where each of the sources resumes.
 *
 * @param inside the source whose transaction is unfinished
 * @param ended the end marks that wait for the other sources' loads
 */
record CombinedPosition(
        Map<String, Standing> sources, @Nullable String inside, List<LoadEnd> ended) {
    static final CombinedPosition FIRST = new CombinedPosition(Map.of(), null, List.of());

    private static final StoredFormat<CombinedPosition> FORMAT =
            new StoredFormat<>("position in several sources", 1, CombinedPosition.class);

    /** @param owed the loads that it has yet to begin. The bookmark forgets one as soon as any source has. */
    record Standing(@Nullable String position, List<LoadRequest> owed, boolean loading) {
        static final Standing FIRST = new Standing(null, List.of(), false);
    }

    static CombinedPosition of(Position position) {
        return FORMAT.read(position.text());
    }

    Position write() {
        return new Position(FORMAT.write(this));
    }
}
