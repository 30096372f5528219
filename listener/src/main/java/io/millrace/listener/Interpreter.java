package io.millrace.listener;

import io.millrace.files.format.BadRecordException;
import io.millrace.files.format.RecordReader;
import io.millrace.files.transport.FileInfo;
import io.millrace.listener.content.BadRecords;
import io.millrace.listener.content.ChildRows;
import io.millrace.listener.content.Meaning;
import io.millrace.listener.content.RawChunks;
import io.millrace.listener.content.Readers;
import io.millrace.listener.content.RecordPass;
import io.millrace.listener.drop.Candidate;
import io.millrace.listener.drop.LocalCopy;
import io.millrace.listener.drop.Selection;
import io.millrace.listener.dump.Comparison;
import io.millrace.listener.ledger.Extent;
import io.millrace.listener.ledger.StateFiles;
import io.millrace.listener.settings.FilesSettings;
import io.millrace.listener.settings.MaxDeletes;
import io.millrace.model.Table;
import io.millrace.stored.spool.Changes;
import io.millrace.stored.spool.Spool;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes changes of a whole file: its records, its differences from the last dump, or its raw pieces. */
final class Interpreter {
    static final String HELD = "dump-held";

    private final Session session;
    private final FilesSettings settings;
    private final Dispatch dispatch;
    private final Readers readers;
    private final Meaning meaning;
    private final RawChunks raw;
    private List<Table> tablesRead = List.of();

    Interpreter(Session session, Dispatch dispatch) throws IOException {
        this.session = session;
        this.settings = session.settings();
        this.dispatch = dispatch;
        this.readers = session.listening().readers();
        this.meaning = new Meaning(settings, session.listening().table());
        this.raw = new RawChunks(session.listening().table());
    }

    /** Whether it is empty, or ends in the middle of a line. */
    boolean looksUnfinished(FileInfo file, LocalCopy copy) {
        try {
            return file.size() == 0 || (!copy.endsLine() && !settings.raw() && readers.hasLines(file.path()));
        } catch (BadRecordException e) {
            return false;
        }
    }

    /** What is wrong with the content goes to {@code faults}; {@code delivered} is a start of the file to pass over. */
    Extent read(Candidate candidate, LocalCopy copy, @Nullable Extent delivered, Spool into, BadRecords faults)
            throws IOException {
        FileInfo file = candidate.file();
        RecordPass pass = new RecordPass(meaning, faults, session.pulse());
        try {
            if (settings.raw()) {
                raw.read(copy.path(), file, dispatch.idOf(dispatch.nextSequence()), into, session.pulse());
            } else if (settings.fullDump()) {
                compare(candidate, copy, pass, into, faults);
            } else {
                records(file, copy, pass, delivered, into);
            }
        } catch (BadRecordException e) {
            faults.add(e.ofWholeFile());
        }
        return pass.extent(file, copy.checksum(), !faults.fatal() && !settings.raw() && mayGoOn(file, copy));
    }

    /** The last byte tells whether a line has ended only where a line break is that one byte. */
    private boolean mayGoOn(FileInfo file, LocalCopy copy) {
        return looksUnfinished(file, copy) || readers.hidesLineBreaks(file.path());
    }

    /** The file last read is going to be delivered. */
    void accept() throws IOException {
        readers.learn(tablesRead);
    }

    private void records(FileInfo file, LocalCopy copy, RecordPass pass, @Nullable Extent delivered, Changes into)
            throws IOException {
        tablesRead = List.of();
        try (RecordReader reader = readers.open(file.path(), copy.path())) {
            if (readers.hasChildRows() && !settings.fullDump()) {
                ChildRows rows = new ChildRows(session.ledger(), reader, meaning, into);
                pass.read(reader, file, delivered, rows);
                rows.endRecord();
            } else {
                pass.read(reader, file, delivered, into);
            }
            tablesRead = reader.tables();
        }
    }

    private void compare(Candidate candidate, LocalCopy copy, RecordPass pass, Spool into, BadRecords faults)
            throws IOException {
        StateFiles state = session.listening().state();
        long sequence = dispatch.nextSequence();
        try (Comparison comparison = new Comparison(
                state.baselineBefore(sequence).orElse(null),
                session.ledger().progress().id(),
                meaning.addedColumns(),
                state.scratch(),
                session.pulse())) {
            records(candidate.file(), copy, pass, null, comparison);
            if (faults.fatal()) {
                return;
            }
            Comparison.Counts counts = comparison.compare(state.baseline(sequence));
            long allowed = counts.rows() == 0 ? 0 : MaxDeletes.of(settings.maxDeletes(), counts.rowsBefore());
            if (counts.deletes() > allowed && !candidate.confirmed()) {
                throw BadRecordException.ofFile(
                        HELD,
                        "the whole dump",
                        "it has " + counts.rows() + " rows and would delete " + counts.deletes()
                                + " of the last dump's " + counts.rowsBefore() + ", where " + allowed + " are allowed",
                        "If that is right, create an empty file "
                                + session.drop().locate(session.drop().path(candidate.name() + Selection.CONFIRMATION))
                                + " and then drop the dump again. 'max-deletes' sets the limit.");
            }
            comparison.differences(into);
        }
    }
}
