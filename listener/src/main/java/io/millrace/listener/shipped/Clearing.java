package io.millrace.listener.shipped;

import io.millrace.files.flat.manifest.Manifest;
import io.millrace.files.flat.manifest.ManifestName;
import io.millrace.files.flat.manifest.Step;
import io.millrace.files.format.BadRecordException;
import io.millrace.listener.drop.DropDirectory;
import io.millrace.listener.drop.Selection;
import io.millrace.listener.drop.Shelf;
import io.millrace.listener.settings.FilesSettings;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Takes delivered sets out of the directory, and finds the files that belong to no set. Every step can be repeated. */
final class Clearing {
    private final FilesSettings settings;
    private final DropDirectory drop;
    private final Selection selection;
    private final Deque<Manifest> underWay = new ArrayDeque<>();
    private Place acknowledged;

    Clearing(FilesSettings settings, DropDirectory drop, Place start) {
        this.settings = settings;
        this.drop = drop;
        this.selection = new Selection(settings);
        this.acknowledged = start;
    }

    /** Notes a set that is being sent. All its files were seen in the directory. */
    void expect(Manifest manifest) {
        underWay.add(manifest);
    }

    void acknowledge(Place place) throws IOException {
        acknowledged = place;
        while (!underWay.isEmpty() && place.isPast(underWay.getFirst().name())) {
            discard(underWay.remove(), name -> true);
        }
    }

    /** Discards the sets that an earlier run delivered, or that were shipped twice. Returns whether there were any. */
    boolean sweep(Arrivals arrivals) throws IOException {
        boolean swept = false;
        for (ManifestName name : keeps() ? List.<ManifestName>of() : arrivals.manifests()) {
            Manifest manifest = acknowledged.isPast(name) ? arrivals.read(name).orElse(null) : null;
            if (manifest != null) {
                discard(manifest, arrivals.names()::contains);
                swept = true;
            }
        }
        return swept;
    }

    /** With no later manifest to show it, only its files tell that one is missing. */
    Optional<Problem> unlisted(Arrivals arrivals) {
        Set<String> listed = new HashSet<>();
        underWay.forEach(manifest -> manifest.files().forEach(file -> listed.add(file.name())));
        return arrivals.names().stream()
                .filter(name -> !keeps()
                        && selection.isData(name)
                        && !listed.contains(name)
                        && ManifestName.of(name).isEmpty())
                .findFirst()
                .map(
                        name -> Problem.lasting(
                                "missing-file",
                                "no manifest lists " + BadRecordException.shown(name),
                                "Ship the manifest that was written with it. If the file is not Millrace's, or was delivered before, take it away or 'exclude' it."));
    }

    private boolean keeps() {
        return settings.discarding() == FilesSettings.Discard.KEEP;
    }

    /** The manifest goes last, so that a later run can finish the work. */
    private void discard(Manifest manifest, Predicate<String> inDirectory) throws IOException {
        List<String> names = Stream.concat(
                        manifest.files().stream().map(Step.DataFile::name),
                        Stream.of(manifest.name().toString()))
                .filter(inDirectory)
                .toList();
        if (settings.discarding() == FilesSettings.Discard.ARCHIVE) {
            new Shelf(drop, settings.archivePath())
                    .putAny(names, Shelf.tag(Instant.now(), manifest.name().number()));
        } else if (!keeps()) {
            for (String name : names) {
                drop.delete(name);
            }
        }
    }
}
