package io.millrace.bench.soak.rig;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** Where the state directory and the flat files lie. */
public record Disk(Path root, boolean mounted) {
    private static final int BLOCK_BYTES = 1 << 20;

    /** The small file system that bench/soak has mounted, or else a plain directory. */
    public static Disk find(Path otherwise) {
        String mount = System.getenv("SOAK_DISK");
        return mount == null
                ? new Disk(otherwise, false)
                : new Disk(Path.of(mount).normalize(), true);
    }

    public Path state() {
        return root.resolve("state");
    }

    public Path flatFiles() {
        return root.resolve("flat-files");
    }

    public void fillFor(Duration time, Subject subject) throws IOException, InterruptedException {
        if (!mounted) {
            subject.forbidWritesFor(time);
            return;
        }
        Path ballast = root.resolve("ballast");
        try (OutputStream out = Files.newOutputStream(ballast)) {
            byte[] block = new byte[BLOCK_BYTES];
            // Room that Millrace frees is taken too.
            for (Instant end = Instant.now().plus(time); Instant.now().isBefore(end); ) {
                try {
                    out.write(block);
                } catch (IOException full) {
                    Thread.sleep(20);
                }
            }
        } finally {
            Files.delete(ballast);
        }
    }

    @Override
    public String toString() {
        return mounted
                ? "a file system of its own, filled to the last byte"
                : "SUBSTITUTE, as no file system was mounted: a file size limit of 0 on the process";
    }
}
