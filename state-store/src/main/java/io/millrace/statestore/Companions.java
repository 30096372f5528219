package io.millrace.statestore;

import io.millrace.state.Vault;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The plain files beside a database that go into its vault with each commit, as they then are. */
final class Companions {
    private final Vault vault;
    private final Path directory;
    private final Predicate<String> names;
    private Map<String, Look> sent = Map.of();

    private record Look(long size, FileTime modified) {}

    Companions(Vault vault, Path directory, Predicate<String> names) {
        this.vault = vault;
        this.directory = directory;
        this.names = names;
    }

    /** Replaces the local files by the vault's. */
    void fetch() throws IOException {
        for (String name : local().keySet()) {
            Files.delete(directory.resolve(name));
        }
        for (String name : held()) {
            Mirror.fetch(vault, name, directory.resolve(name));
        }
    }

    /** Takes it that a local file is in the vault if one of its name and size is. */
    void assumeSent() throws IOException {
        Map<String, Long> sizes = vault.sizes();
        sent = local();
        sent.entrySet().removeIf(file -> sizes.getOrDefault(file.getKey(), -1L) != file.getValue().size);
    }

    void send() throws IOException {
        Map<String, Look> now = local();
        held().stream().filter(name -> !now.containsKey(name)).forEach(vault::delete);
        for (Map.Entry<String, Look> file : now.entrySet()) {
            if (!file.getValue().equals(sent.get(file.getKey()))) {
                vault.delete(file.getKey());
                Mirror.append(vault, file.getKey(), directory.resolve(file.getKey()));
            }
        }
        sent = now;
    }

    private List<String> held() {
        // Whoever may write the vault must not get to write outside the directory.
        return vault.sizes().keySet().stream()
                .filter(name -> names.test(name) && name.equals(nameOf(directory.resolve(name))))
                .toList();
    }

    private Map<String, Look> local() throws IOException {
        Map<String, Look> found = new HashMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, file -> names.test(nameOf(file)))) {
            for (Path file : files) {
                BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
                found.put(nameOf(file), new Look(attributes.size(), attributes.lastModifiedTime()));
            }
        }
        return found;
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }
}
