package io.millrace.listener.settings;

import io.millrace.config.Surroundings;
import io.millrace.files.format.FlatFileFormat;
import io.millrace.listener.settings.FilesSettings.Discard;
import io.millrace.listener.settings.FilesSettings.Pickup;
import io.millrace.listener.settings.FilesSettings.Reject;
import io.millrace.model.Column;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds settings that cannot work together. */
public final class Conflicts {
    private final List<Problem> found = new ArrayList<>();
    private final Surroundings surroundings;

    private Conflicts(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    public static void refuse(FilesSettings settings, Surroundings surroundings) {
        Conflicts conflicts = new Conflicts(surroundings);
        conflicts.inPickup(settings);
        conflicts.inMeaning(settings);
        if (settings.format() instanceof FlatFileFormat) {
            conflicts.withManifests(settings);
        }
        ProblemException.throwIfAny(conflicts.found);
    }

    private void inPickup(FilesSettings settings) {
        boolean tail = settings.pickup() == Pickup.TAIL;
        refuseIf(
                settings.pollInterval().isZero(),
                "poll",
                "this leaves no pause between listings",
                "Write 100ms or more.");
        refuseIf(
                !settings.subdirectories() && settings.include().stream().anyMatch(Glob::crossesDirectories),
                "include",
                "a pattern with a slash looks below the directory",
                "Add subdirectories: true.");
        refuseIf(
                !settings.remote()
                        && settings.directory()
                                .local()
                                .equals(surroundings.configDirectory().normalize())
                        && settings.include().stream().anyMatch(glob -> glob.matches("millrace.yaml")),
                "directory",
                "the config file itself would be taken for a dropped file",
                "Use a directory of its own, or set 'include', as in include: \"*.csv\".");
        refuseIf(
                settings.archivePath().equals(settings.dropPath()),
                "archive-directory",
                "archived files would be taken again",
                "Name another directory, or write discard: keep.");
        refuseIf(
                settings.rejectPath().equals(settings.dropPath()),
                "reject-directory",
                "rejected files would be taken again",
                "Name another directory.");
        refuseIf(
                tail && settings.discarding() != Discard.KEEP,
                "discard",
                "a growing file is never finished",
                "Leave 'discard' out.");
        refuseIf(
                tail && settings.fullDump(), "contents", "a growing file is never a whole dump", "Use another pickup.");
        refuseIf(
                tail && (settings.format() == null || settings.raw()),
                "pickup",
                "tail needs a format with a record a line",
                "Set format, as in format: csv.");
    }

    private void inMeaning(FilesSettings settings) {
        List<String> added = settings.addedColumns().stream().map(Column::name).toList();
        boolean keyless = settings.key().isEmpty();
        refuseIf(
                Set.copyOf(added).size() < added.size(),
                "file-name-column",
                "two added columns have one name",
                "Rename one.");
        refuseIf(
                Set.copyOf(settings.key()).size() < settings.key().size(),
                "key",
                "a column is named twice",
                "Name it once.");
        refuseIf(
                settings.operation() != null && keyless,
                "operation",
                "updates and deletes need a key",
                "Add key: [COLUMN].");
        refuseIf(
                settings.operation() != null
                        && settings.key().contains(settings.operation().column()),
                "key",
                "the operation column is not delivered, so it is no part of the key",
                "Take it out of the key.");
        refuseIf(
                settings.maxDeletes() != null && !settings.fullDump(),
                "max-deletes",
                "only a full dump is limited",
                "Add contents: full-dump, or leave 'max-deletes' out.");
        if (settings.fullDump()) {
            refuseIf(keyless, "contents", "dumps are compared by key", "Add key: [COLUMN].");
            refuseIf(
                    settings.operation() != null,
                    "operation",
                    "a full dump has no operations",
                    "Leave one of the two out.");
            refuseIf(
                    settings.reject() == Reject.RECORD,
                    "reject",
                    "a record left out of a full dump would be deleted from the target",
                    "Leave 'reject' out.");
            refuseIf(
                    !Collections.disjoint(added, settings.key()),
                    "key",
                    "an added column differs from dump to dump",
                    "Use the file's own columns.");
        }
        refuseIf(
                settings.raw()
                        && !(keyless && added.isEmpty() && settings.types().isEmpty()),
                "format",
                "a raw file has no columns",
                "Leave out key, types and added columns.");
    }

    private void withManifests(FilesSettings settings) {
        Map<String, Boolean> set = new LinkedHashMap<>();
        set.put("pickup", settings.pickup() != Pickup.IMMEDIATE);
        set.put("subdirectories", settings.subdirectories());
        set.put("resent", settings.resent() != FilesSettings.Resent.SKIP);
        set.put("table", settings.table() != null);
        set.put("key", !settings.key().isEmpty());
        set.put("types", !settings.types().isEmpty());
        set.put("reject", settings.reject() != Reject.FILE);
        set.put("ordered", Boolean.FALSE.equals(settings.ordered()));
        set.put("file-name-column", settings.fileNameColumn() != null);
        set.put("file-time-column", settings.fileTimeColumn() != null);
        set.put("record-number-column", settings.recordNumberColumn() != null);
        set.put("on-completion", !settings.onCompletion().isEmpty());
        set.put("on-failure", !settings.onFailure().isEmpty());
        set.forEach((key, given) -> refuseIf(
                given, key, "flat files are taken as their manifests say, without this", "Leave '" + key + "' out."));
    }

    private void refuseIf(boolean wrong, String key, String cause, String fix) {
        if (wrong) {
            found.addAll(surroundings.invalid(key, cause, fix).problems());
        }
    }
}
