package io.millrace.leg;

import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.Board;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Whether a leg is to rest: for a pause that was given to any process, or by its schedule. Any thread may call. */
final class Brake {
    private static final Duration LOOK = Duration.ofSeconds(1);
    private static final Duration LOOK_WHEN_DOWN = Duration.ofSeconds(30);
    private static final Logger LOG = LoggerFactory.getLogger(Brake.class);

    private final String leg;
    private final Board board;
    private final AtomicInteger demands = new AtomicInteger();
    private volatile Pause pause = new Pause(false, 0);
    private volatile @Nullable Rest scheduled;
    private volatile @Nullable Turn turn;
    private volatile long nextLook = System.nanoTime();

    Brake(String leg, Board board) {
        this.leg = leg;
        this.board = board;
    }

    synchronized void give(boolean paused, Instant now) {
        pause = Pause.give(board, leg, paused, now);
    }

    void schedule(@Nullable Rest rest) {
        scheduled = rest;
    }

    void turn(@Nullable Turn next) {
        turn = next;
    }

    void demand(int more) {
        demands.addAndGet(more);
    }

    synchronized void look() {
        pause = Pause.read(board, leg);
        nextLook = System.nanoTime() + LOOK.toNanos();
    }

    /** Looks if that is due. A board that is down changes nothing, and must not hold up the flow. */
    void glance() {
        if (System.nanoTime() - nextLook >= 0) {
            try {
                look();
            } catch (ProblemException e) {
                nextLook = System.nanoTime() + LOOK_WHEN_DOWN.toNanos();
                LOG.debug("{}: could not look for a pause", leg, e);
            }
        }
    }

    /** Looks anew. */
    boolean paused() {
        look();
        Rest rest = rest();
        return rest != null && rest.state() == LegState.PAUSED;
    }

    void requireUnpaused() {
        if (paused()) {
            throw Pause.inTheWay(leg).exception();
        }
    }

    Pause pause() {
        return pause;
    }

    /** Throws if the bookmark tells of a pause or a run of a process that has another board. */
    void requireNothingElsewhere(Bookmark stored) {
        if (pause.isOverruledBy(stored)) {
            throw Problem.passing(
                            LegState.PAUSED_CODE, leg + " was paused by another process", "Run 'millrace resume'.")
                    .exception();
        }
        Turn current = turn;
        if (current != null) {
            current.requireUntaken(stored);
        }
    }

    /** With what such a process must know of the rest that begins. */
    Bookmark noteIn(Bookmark bookmark) {
        Pause last = pause;
        Rest rest = scheduled;
        Turn current = turn;
        if (last.paused()) {
            return last.noteIn(bookmark);
        }
        boolean made = rest != null
                && rest.state() == LegState.SCHEDULED
                && rest.problems().isEmpty();
        return current != null && made ? current.noteIn(bookmark) : bookmark;
    }

    /** As of the last look; null if the leg is to flow. */
    @Nullable
    Rest rest() {
        if (pause.paused()) {
            return Rest.pause(null);
        }
        Rest rest = scheduled;
        return rest != null && rest.state() == LegState.SCHEDULED && demands.get() > 0 ? null : rest;
    }
}
