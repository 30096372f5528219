package io.millrace.leg;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.millrace.model.StreamStart;
import io.millrace.stored.StoredFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a leg needs in order to go on. A sink stores it as {@link #FORMAT} writes it, and need not look inside.
 *
 * @param position the text of the source's position; null before the source has yielded anything
 * @param shaping the settings that shaped the data so far, by name
 * @param targets the targets that the leg has known
 * @param streams streams that are still to be opened
 * @param loads loads that the source has still to begin
 * @param state the stamp of the leg's {@link io.millrace.state.State}; null while that is empty
 * @param notes what each step must remember, by its id
 */
public record Bookmark(
        @Nullable String position,
        Map<String, String> shaping,
        Set<String> targets,
        List<StreamStart> streams,
        List<LoadRequest> loads,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String state,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Map<String, String>> notes) {
    public static final StoredFormat<Bookmark> FORMAT = new StoredFormat<>("bookmark", 1, Bookmark.class);

    /** The note of a step that holds a part of a transaction back, and so must stay until that has gone on. */
    public static final String WITHHELD = "withheld";

    public Bookmark {
        shaping = Map.copyOf(shaping);
        targets = Set.copyOf(targets);
        streams = List.copyOf(streams);
        loads = List.copyOf(loads);
        // A stored bookmark leaves empty notes out.
        notes = Map.copyOf(Objects.requireNonNullElse(notes, Map.of()));
    }

    public Bookmark(
            @Nullable String position,
            Map<String, String> shaping,
            Set<String> targets,
            List<StreamStart> streams,
            List<LoadRequest> loads) {
        this(position, shaping, targets, streams, loads, null, Map.of());
    }

    Bookmark naming(@Nullable String stamp) {
        return new Bookmark(position, shaping, targets, streams, loads, stamp, notes);
    }

    /** The same with other notes of one step. */
    public Bookmark noting(String step, Map<String, String> its) {
        Map<String, Map<String, String>> all = new HashMap<>(notes);
        all.compute(step, (id, old) -> its.isEmpty() ? null : Map.copyOf(its));
        return new Bookmark(position, shaping, targets, streams, loads, state, all);
    }

    /** A bookmark with nothing but a position. */
    public static Bookmark at(@Nullable String position) {
        return new Bookmark(position, Map.of(), Set.of(), List.of(), List.of());
    }
}
