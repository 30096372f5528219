package io.millrace.parking;

import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Where a sink or a step puts what it refuses for a lasting cause that lies in the rows. To be called during
 * {@link Sink#commit}, from any thread, with the very entries that the commit was given; a sink that delivers at once may also give a {@link Transaction#slice} of one. The sink then stores
 * {@link LegContext#seal its sealed bookmark}.
 *
 * <p>The entries of a commit touch nothing that was parked before it. For what is parked during it, the sink asks
 * {@link #holdsBack} about each entry or change just before delivering it, when every earlier change to its keys has
 * been delivered or parked. That costs next to nothing until something has been parked.
 *
 * <p>Parked things come back as the entries of a later commit, under the same bookmark, and may be parked again.
 */
public interface Parking {
    /** Whether the target has {@code on-error: park}. If not, only a sink that {@link Parker#parksUnasked} may park. */
    boolean wanted();

    /** Whether anything in the leg may park just now, be it only behind what is parked. */
    boolean possible();

    /**
     * Parks the segment's whole transaction, with the segments that came before and those still to come. None of it may
     * be delivered. For a sink that {@link Parker#deliversAtOnce}, it parks this segment alone.
     *
     * @param culprit the change to name in the list, if known
     */
    void park(Transaction segment, Problem cause, @Nullable Change culprit);

    /** Parks one change and leaves the rest of its segment to be delivered. The segment must be {@link #divisible}. */
    void parkChange(Transaction segment, int index, Problem cause);

    /** True, and then it is parked as by {@link #park}, if the entry must wait behind something. Marks never do. */
    boolean holdsBack(Entry entry);

    /** True, and then it is parked as by {@link #parkChange}, if the change must wait behind something. */
    boolean holdsBack(Transaction segment, int index);

    /** Whether the segment's changes may be parked singly: they are loaded rows, or the sink delivers at once. */
    boolean divisible(Transaction segment);

    /**
     * Whether this commit replays changes that were parked while the table was loading. They keep the liberties that
     * {@link LoadBegin} gives, although the load may have ended.
     */
    boolean replaysLoadOf(TableName table);
}
