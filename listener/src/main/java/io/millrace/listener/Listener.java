package io.millrace.listener;

import io.millrace.leg.Start;
import io.millrace.listener.action.Backlog;
import io.millrace.listener.action.Notifier;
import io.millrace.listener.drop.DropDirectory;
import io.millrace.listener.ledger.Ledger;
import io.millrace.listener.ledger.StateFiles;
import io.millrace.listener.settings.FilesSettings;
import java.io.IOException;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Does all the work on the files, the server and the ledger, for one connection's life. */
final class Listener {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);

    private final Session session;
    private final Handoff handoff;
    private final FilePosition start;

    private Listener(Listening listening, DropDirectory drop, Ledger ledger, FilePosition start, LongSupplier backlog) {
        this.start = start;
        this.handoff = new Handoff(start.completed());
        Notifier notifier = new Notifier(
                listening.actions(),
                ledger,
                listening.state().scratch(),
                listening.troubles()::set,
                new Backlog(backlog));
        this.session = new Session(listening, drop, ledger, notifier, () -> {
            handoff.requireOpen();
            drop.keepAlive();
        });
    }

    static Listener open(Listening listening, Start from, LongSupplier backlog) {
        StateFiles state = listening.state();
        Ledger ledger = null;
        try {
            ledger = new Ledger(state);
            from.confirm().run();
            FilePosition start = Resumption.align(ledger, state, from.position());
            return new Listener(listening, listening.connect(), ledger, start, backlog);
        } catch (IOException | RuntimeException e) {
            if (ledger != null) {
                ledger.close();
            }
            throw listening.explain(e);
        }
    }

    Handoff handoff() {
        return handoff;
    }

    FilePosition start() {
        return start;
    }

    /** Runs until the source is closed or something fails, and then releases everything. */
    void run() {
        try (Ledger ledger = session.ledger();
                DropDirectory drop = session.drop();
                Notifier notifier = session.notifier()) {
            Discarding discarding = new Discarding(session);
            Completion completion = new Completion(session, discarding, start);
            try {
                listen(new Dispatch(session, handoff, completion, start), completion, discarding);
            } catch (Handoff.Closing e) {
                finishAcknowledged(completion);
            }
        } catch (IOException | RuntimeException | Error e) {
            handoff.fail(session.listening().explain(e));
        }
    }

    private void finishAcknowledged(Completion completion) {
        try {
            completion.upTo(handoff.acknowledged());
            session.notifier().runLast();
        } catch (Handoff.Closing e) {
            LOG.debug("{}: the next start goes on with the files of the run before", session.pipeline());
        } catch (IOException | RuntimeException e) {
            LOG.warn(
                    "{}: delivered files wait for the next start to discard them: {}",
                    session.pipeline(),
                    session.listening().explain(e).problem());
        }
    }

    private void listen(Dispatch dispatch, Completion completion, Discarding discarding) throws IOException {
        discarding.locate(session.ledger().pending());
        dispatch.resume();
        Rejections rejections = new Rejections(session);
        Rounds rounds = session.settings().pickup() == FilesSettings.Pickup.TAIL
                ? new GrowingFiles(session, dispatch, completion, rejections)
                : new WholeFiles(session, dispatch, completion, rejections);
        while (true) {
            discarding.watch();
            rejections.review();
            Rounds.Outcome outcome = rounds.next();
            if (session.listening().actions().any()) {
                // A run that ends when it has caught up must know by then whether its actions have worked.
                dispatch.drain();
                while (session.notifier().expectsTargetsSoon()) {
                    dispatch.rest(Backlog.LOOK);
                }
            }
            dispatch.flush(outcome.caughtUpTo());
            dispatch.rest(outcome.pause());
        }
    }
}
