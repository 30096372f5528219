package io.millrace.leg;

import io.millrace.model.Audience;
import io.millrace.model.Batch;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.Position;
import io.millrace.model.Reason;
import io.millrace.model.StreamStart;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules by which a leg's bookmark changes. */
final class Bookmarks {
    private Bookmarks() {}

    static Bookmark first(LegDefinition leg) {
        return new Bookmark(null, leg.shaping(), Set.of(), List.of(), List.of());
    }

    static void requireSameShaping(Bookmark stored, LegDefinition leg) {
        // The steps that are there have taken their notes.
        if (stored.notes().values().stream().anyMatch(notes -> notes.containsKey(Bookmark.WITHHELD))) {
            throw Problem.lasting(
                            "config-changed",
                            "a step that has left the config holds a part of a large transaction",
                            "Put the step back until the leg has caught up, or reload with 'millrace refresh'.")
                    .exception();
        }
        Set<String> keys = new TreeSet<>(stored.shaping().keySet());
        keys.addAll(leg.shaping().keySet());
        String changed = keys.stream()
                .filter(key ->
                        !Objects.equals(stored.shaping().get(key), leg.shaping().get(key)))
                .map(key -> key + " was " + stored.shaping().getOrDefault(key, "not set") + " and is now "
                        + leg.shaping().getOrDefault(key, "not set"))
                .collect(Collectors.joining("; "));
        if (!changed.isEmpty()) {
            throw Problem.lasting(
                            "config-changed",
                            changed
                                    + "\nWhat was delivered under the old setting cannot be continued under the new one.",
                            "Put the setting back, or reload with 'millrace refresh'.")
                    .exception();
        }
    }

    /** Gives every target that is new in the config a stream, and a load if it wants one. */
    static Bookmark withConfiguredTargets(Bookmark stored, LegDefinition leg) {
        List<String> added = leg.targets().stream()
                .filter(target -> !stored.targets().contains(target))
                .sorted()
                .toList();
        List<String> toLoad = added.stream().filter(leg.loaded()::contains).toList();
        return requested(
                new Bookmark(stored.position(), stored.shaping(), leg.targets(), stored.streams(), stored.loads()),
                new Request.Refresh(
                        added.stream()
                                .map(target -> new StreamStart(Ids.next(), Reason.INITIAL, Audience.of(target)))
                                .toList(),
                        toLoad.isEmpty()
                                ? List.of()
                                : List.of(
                                        new LoadRequest(Ids.next(), Reason.INITIAL, Audience.of(toLoad), List.of()))));
    }

    static Bookmark requested(Bookmark stored, Request.Refresh refresh) {
        return new Bookmark(
                stored.position(),
                stored.shaping(),
                stored.targets(),
                Stream.concat(stored.streams().stream(), refresh.streams().stream())
                        .toList(),
                Stream.concat(stored.loads().stream(), refresh.loads().stream()).toList());
    }

    static Bookmark moved(Request.Move move, LegDefinition leg) {
        Position position = move.position();
        return new Bookmark(
                position == null ? null : position.text(),
                leg.shaping(),
                leg.targets(),
                move.then().streams(),
                move.then().loads());
    }

    /** @param detached targets that must stay so, as a new stream would hide what they have missed */
    static Bookmark jumped(Bookmark stored, Request.Jump jump, LegDefinition leg, Set<String> detached) {
        Position to = jump.to().apply(stored.position() == null ? null : new Position(stored.position()));
        List<StreamStart> streams = leg.targets().stream()
                .filter(target -> !detached.contains(target))
                .sorted()
                .map(target -> new StreamStart(Ids.next(), Reason.OVERLAP, Audience.of(target)))
                .toList();
        return requested(
                new Bookmark(to.text(), stored.shaping(), leg.targets(), stored.streams(), stored.loads()),
                new Request.Refresh(streams, List.of()));
    }

    /** Puts the streams that wait to be opened at the batch's first transaction boundary, if it has one. */
    static List<Entry> openStreams(Bookmark stored, Batch batch) {
        if (stored.streams().isEmpty()) {
            return batch.entries();
        }
        List<Entry> entries = new ArrayList<>(batch.entries());
        int boundary = 0;
        while (boundary < entries.size()
                && entries.get(boundary) instanceof Transaction segment
                && segment.continues()) {
            boundary++;
        }
        // A batch with no entries may lie inside a transaction, unless the source has only begun or has caught up.
        boolean atBoundary = entries.isEmpty()
                ? stored.position() == null || batch.caughtUpTo() != null
                : boundary < entries.size() || !batch.endsInsideTransaction();
        if (atBoundary) {
            entries.addAll(boundary, stored.streams());
        }
        return entries;
    }

    /** A begin mark with no tables only answers a request. No end mark follows it, so no target is to see it. */
    static List<Entry> withoutEmptyLoads(Bookmark stored, List<Entry> entries) {
        return stored.loads().isEmpty()
                ? entries
                : entries.stream()
                        .filter(entry -> !(entry instanceof LoadBegin begin
                                && begin.tables().isEmpty()))
                        .toList();
    }

    /** The bookmark that goes with these entries. */
    static Bookmark after(Bookmark stored, List<Entry> entries, Position position) {
        List<StreamStart> streams = new ArrayList<>(stored.streams());
        List<LoadRequest> loads = new ArrayList<>(stored.loads());
        for (Entry entry : entries) {
            if (entry instanceof StreamStart start) {
                streams.remove(start);
            } else if (entry instanceof LoadBegin begin) {
                loads.removeIf(load -> load.id().equals(begin.id()));
            }
        }
        return new Bookmark(position.text(), stored.shaping(), stored.targets(), streams, loads);
    }
}
