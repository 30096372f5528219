package io.millrace.listener.drop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.files.transport.FilePaths;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A directory that files are put away in, under their own names where those are free. Nothing in it is ever replaced. */
public final class Shelf {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
    /** Leaves room for a tag and a report's ending within the 255 bytes that file systems allow. */
    private static final int LONGEST_NAME = 200;

    private final DropDirectory drop;
    private final String directory;
    private @Nullable String made;

    public Shelf(DropDirectory drop, String directory) {
        this.drop = drop;
        this.directory = directory;
    }

    /** What sets a file apart from an earlier one of its name. */
    public static String tag(Instant time, long number) {
        return TIME.format(time) + "-" + number;
    }

    /** Where a file goes: the first of these that is free. */
    public List<String> places(String name, String tag) {
        String last = FilePaths.name(name);
        while (last.getBytes(UTF_8).length > LONGEST_NAME) {
            last = last.substring(last.offsetByCodePoints(0, 1));
        }
        int dot = last.indexOf('.') > 0 ? last.indexOf('.') : last.length();
        String below = FilePaths.join(directory, FilePaths.parent(name));
        return List.of(
                FilePaths.join(below, last),
                FilePaths.join(below, last.substring(0, dot) + "." + tag + last.substring(dot)));
    }

    /** A path in an existing directory that is free with each of the endings added to it. */
    public String freePlace(String name, String tag, String... endings) throws IOException {
        for (int attempt = 1; ; attempt++) {
            for (String place : places(name, attempt == 1 ? tag : tag + "-" + attempt)) {
                if (!FilePaths.parent(place).equals(made)) {
                    drop.transport().makeDirectories(FilePaths.parent(place));
                    made = FilePaths.parent(place);
                }
                if (isFree(place, endings)) {
                    return place;
                }
            }
        }
    }

    /** Moves a file here from the drop directory, and returns its new path. */
    public String put(String name, String tag) throws IOException {
        String place = freePlace(name, tag, "");
        drop.move(name, place);
        return place;
    }

    /** As {@link #put}, for files that may be gone already. */
    public void putAny(List<String> names, String tag) throws IOException {
        for (String name : names) {
            if (drop.stat(name).isPresent()) {
                put(name, tag);
            }
        }
    }

    /** Forgets which directory is known to exist, as people clear shelves away. */
    public void recheck() {
        made = null;
    }

    private boolean isFree(String place, String... endings) throws IOException {
        for (String ending : endings) {
            if (drop.transport().stat(place + ending).isPresent()) {
                return false;
            }
        }
        return true;
    }
}
