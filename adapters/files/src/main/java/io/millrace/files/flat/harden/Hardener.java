package io.millrace.files.flat.harden;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.files.flat.manifest.Grammar;
import io.millrace.files.flat.manifest.Manifest;
import io.millrace.files.flat.manifest.ManifestName;
import io.millrace.files.flat.manifest.Step;
import io.millrace.files.flat.spool.Directories;
import io.millrace.files.flat.spool.Progress;
import io.millrace.files.flat.spool.Spool;
import io.millrace.leg.Ids;
import io.millrace.problem.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hardens a set in three steps: its files are written under hidden names; one commit lists their final names and takes
 * their changes out of the spool; they are renamed. Before that commit the work is done again. After it only the renames
 * are, and a hidden file that is gone has had its turn, whether or not a job has taken it since.
 */
public final class Hardener {
    private static final Logger LOG = LoggerFactory.getLogger(Hardener.class);

    private final Spool spool;
    private final Destination destination;
    private final FileName fileName;
    private final Path scratch;
    private final Clock clock;
    private final @Nullable String writer;
    private boolean swept;

    /** @param shared whether a process that was taken over may wake and write the same set, under names of its own */
    public Hardener(
            Spool spool, Destination destination, FileName fileName, Path scratch, Clock clock, boolean shared) {
        this.writer = shared ? Ids.next() : null;
        this.spool = spool;
        this.destination = destination;
        this.fileName = fileName;
        this.scratch = scratch;
        this.clock = clock;
    }

    /** Hardens the sets that are full and, with {@code all}, the rest of the whole transactions. */
    public void harden(boolean all) throws IOException {
        // A connection that was kept between sets would be timed out by the server.
        try (Outbox outbox = destination.connect()) {
            outbox.claim(spool.progress());
            rename(outbox, true);
            for (OptionalLong cut = spool.nextCut(all); cut.isPresent(); cut = spool.nextCut(all)) {
                Directories.clear(scratch);
                Progress staged = stage(outbox, cut.getAsLong());
                outbox.sync();
                spool.commit(staged);
                rename(outbox, false);
                if (writer != null && !swept) {
                    outbox.sweep(staged.last());
                    swept = true;
                }
            }
        }
        Directories.clear(scratch);
    }

    private Progress stage(Outbox outbox, long cut) throws IOException {
        Progress before = spool.progress();
        ManifestName set = before.last().next();
        Naming naming = new Naming(fileName, before, clock.millis());
        Splitter splitter = new Splitter(spool, cut, scratch);
        List<String> names = new ArrayList<>();
        List<Step> steps = new ArrayList<>();
        for (Splitter.Item item : splitter.split()) {
            if (item instanceof Splitter.Part part) {
                String name = naming.next(part.form.shape().name(), part.records);
                outbox.stage(set, writer, names.size(), splitter.content(part), part.size);
                names.add(name);
                Grammar grammar = part.form.grammar();
                if (grammar != null) {
                    steps.add(Step.of(new Step.DataFile(
                            name, part.records, part.size, part.checksum.getValue(), part.form.shape(), grammar)));
                }
            } else if (item instanceof Splitter.Mark mark) {
                steps.add(mark.step());
            }
        }
        if (!steps.isEmpty()) {
            byte[] manifest = Manifest.FORMAT
                    .write(new Manifest(set, clock.millis(), steps))
                    .getBytes(UTF_8);
            outbox.stage(set, writer, names.size(), new ByteArrayInputStream(manifest), manifest.length);
            names.add(set.toString());
        }
        // A set with no files, as after a load that ends right at a full set, must leave no gap in the numbers.
        return new Progress(names.isEmpty() ? before.last() : set, naming.stamp(), naming.files(), cut, names, writer);
    }

    private void rename(Outbox outbox, boolean recovering) throws IOException {
        Progress progress = spool.progress();
        if (progress.renames().isEmpty()) {
            return;
        }
        for (int index = 0; index < progress.renames().size(); index++) {
            String name = progress.renames().get(index);
            if (!outbox.reveal(progress, index, name) && !recovering) {
                // This fails if it was a standby that gave the file its name.
                spool.commit(progress);
                throw Problem.lasting(
                                "file-taken-early",
                                "something took " + name + " from " + destination.describe() + " under its hidden name",
                                "Have it leave names that start with a dot alone. If that file is lost, run 'millrace refresh'.")
                        .exception();
            }
        }
        outbox.sync();
        spool.commit(progress.renamed());
        LOG.debug("hardened {} in {}", progress.renames(), destination.describe());
    }
}
