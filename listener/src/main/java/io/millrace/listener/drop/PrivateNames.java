package io.millrace.listener.drop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.files.transport.FileInfo;
import io.millrace.files.transport.FilePaths;
import io.millrace.leg.Ids;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Knows which files lie under a name that no sender and no other process uses. Such a file stands for the name that it
 * had, and a later file of that name waits behind it. So whoever lists the directory next goes on with it.
 */
public final class PrivateNames {
    /** In bytes. It leaves room for the ending within the 255 that file systems allow. */
    public static final int LONGEST_NAME = 236;

    // An ending, since FTP servers hide or refuse names that start with a dot.
    private static final String MARK = ".millrace-";
    private static final int ENDING_LENGTH = MARK.length() + Ids.next().length();
    private static final Pattern PRIVATE = Pattern.compile(".+\\" + MARK + "[0-9a-f]{8}");

    private final Map<String, String> byName = new HashMap<>();

    public static boolean fits(String name) {
        return FilePaths.name(name).getBytes(UTF_8).length <= LONGEST_NAME;
    }

    /** The name that a file of the directory stands for. */
    public static String original(String stored) {
        int end = stored.length() - ENDING_LENGTH;
        return stored.startsWith(MARK, end)
                        && PRIVATE.matcher(FilePaths.name(stored)).matches()
                ? stored.substring(0, end)
                : stored;
    }

    static String newFor(String name) {
        return name + MARK + Ids.next();
    }

    String stored(String name) {
        return byName.getOrDefault(name, name);
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    void put(String name, String stored) {
        byName.put(name, stored);
    }

    void remove(String name) {
        byName.remove(name);
    }

    /** Learns from a listing, and returns it with one file for each name. */
    List<FileInfo> follow(List<FileInfo> listing) {
        Map<String, FileInfo> oldest = new HashMap<>();
        List<FileInfo> files = new ArrayList<>();
        for (FileInfo file : listing) {
            String name = original(file.path());
            if (name.equals(file.path())) {
                files.add(file);
            } else {
                oldest.merge(name, file, (one, other) -> one.modified() <= other.modified() ? one : other);
            }
        }
        files.removeIf(file -> oldest.containsKey(file.path()));
        byName.clear();
        oldest.forEach((name, file) -> {
            byName.put(name, file.path());
            files.add(file.at(name));
        });
        return files;
    }
}
