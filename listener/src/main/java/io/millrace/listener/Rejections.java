package io.millrace.listener;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.listener.content.BadRecords;
import io.millrace.listener.drop.Candidate;
import io.millrace.listener.drop.DropDirectory;
import io.millrace.listener.drop.Shelf;
import io.millrace.listener.ledger.Extent;
import io.millrace.listener.ledger.Ledger;
import io.millrace.listener.ledger.Notice;
import io.millrace.listener.ledger.Progress;
import io.millrace.problem.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Instant;
import java.util.Map;

/** Puts bad files and their reports into the reject directory, and tells of them. */
final class Rejections {
    static final String REPORT = ".report.txt";
    /** How a report's first line goes on after the file's name. */
    static final String FILE_HEADING =
            " was rejected, and nothing of it as it is now was delivered. Correct it and drop it again.";

    static final String RECORDS_HEADING = " were left out, and the others were delivered. Drop only these again.";

    private final Session session;
    private final DropDirectory drop;
    private final Ledger ledger;
    private final Shelf shelf;

    Rejections(Session session) {
        this.session = session;
        this.drop = session.drop();
        this.ledger = session.ledger();
        this.shelf = new Shelf(drop, session.settings().rejectPath());
    }

    /** Forgets the rejections whose reports someone has deleted, and tells of the one that later files wait for. */
    void review() throws IOException {
        for (Map.Entry<String, String> report : session.troubles().reports().entrySet()) {
            if (drop.transport().stat(report.getValue()).isEmpty()) {
                session.troubles().set(report.getKey(), null);
            }
        }
        Progress.Hold hold = ledger.progress().hold();
        if (hold != null
                && (!session.settings().holdsAfterReject()
                        || drop.transport().stat(hold.report()).isEmpty())) {
            ledger.put(ledger.progress().holding(null));
        }
        tellOfHold();
    }

    /** Moves a file away of which nothing was sent. */
    void rejectFile(Candidate candidate, Extent read, BadRecords faults) throws IOException {
        String name = candidate.name();
        String tag = Shelf.tag(Instant.now(), 1);
        shelf.recheck();
        String place = shelf.freePlace(name, tag, "", REPORT);
        Problem problem = described(name, "was rejected", faults, place + REPORT);
        if (session.settings().holdsAfterReject()) {
            ledger.put(ledger.progress().holding(new Progress.Hold(name, place + REPORT)));
        }
        owe(name, place, problem);
        write(place + REPORT, name + FILE_HEADING, faults);
        Removal removal = new Removal(session);
        // After a rejection that was cut off, a companion under its own name belongs to the next file.
        if (removal.secure(
                read, drop.isPrivate(name) ? removal.secured(candidate.companions()) : candidate.companions())) {
            shelf.putAny(removal.secured(candidate.companions()), tag);
            drop.move(name, place);
        }
        session.troubles().set(name, problem, place + REPORT);
        tellOfHold();
    }

    /** Reports the records that are left out of a file that is about to be sent. */
    void rejectRecords(String name, BadRecords faults) throws IOException {
        shelf.recheck();
        String report = shelf.freePlace(name, Shelf.tag(Instant.now(), 1), REPORT) + REPORT;
        Problem problem = described(name, "had " + faults.count() + " of its records rejected", faults, report);
        write(report, "These records of " + name + RECORDS_HEADING, faults);
        owe(name, report, problem);
        session.troubles().set("records of " + name, problem, report);
    }

    /** Tells of a file that cannot be taken or moved, and so stays where it is. */
    void leave(String name, String cause, String fix) {
        session.troubles()
                .set(
                        name,
                        Problem.lasting(
                                "file-left", drop.locate(drop.path(name)) + " is left where it is: " + cause, fix));
    }

    private Problem described(String name, String what, BadRecords faults, String report) {
        Problem first = faults.first();
        return Problem.lasting(
                first.code(),
                name + " " + what + ": " + first.cause() + "\nReport: " + drop.locate(report),
                first.fix());
    }

    private void owe(String name, String path, Problem problem) {
        session.notifier().owe(new Notice.Event(session.pipeline(), name, drop.locate(path), 0, problem.toString()));
        ledger.commit();
    }

    private void write(String path, String heading, BadRecords faults) throws IOException {
        try (InputStream text = new SequenceInputStream(
                new ByteArrayInputStream((heading + "\n\n").getBytes(UTF_8)), faults.report())) {
            drop.transport().write(path, text);
        }
    }

    private void tellOfHold() {
        Progress.Hold hold = ledger.progress().hold();
        session.troubles()
                .set(
                        "/hold",
                        hold == null
                                ? null
                                : Problem.lasting(
                                        "files-held",
                                        "later files wait, because they depend on " + hold.name()
                                                + ", which was rejected",
                                        "Drop it again under the same name, corrected; or delete "
                                                + drop.locate(hold.report()) + " to go on without it."));
    }
}
