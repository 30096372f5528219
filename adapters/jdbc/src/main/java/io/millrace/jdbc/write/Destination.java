package io.millrace.jdbc.write;

import io.millrace.jdbc.dialect.Layout;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.model.Change;
import io.millrace.model.Kind;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table that changes are written to, and how strictly. */
public final class Destination {
    // How many sets are written with reinsertion before plain updates get another try.
    private static final int REINSERTING_SETS = 16;
    // Under a collation, other keys could meet a row that is not theirs.
    private static final Set<Kind> SPELT_ONE_WAY = Set.of(Kind.INT16, Kind.INT32, Kind.INT64, Kind.UUID);

    /** What it means when a change does not meet the row, or the gap, that it expects. */
    public enum Strictness {
        /** The target has drifted. */
        EXACT,
        /** Nothing: inserts and updates are upserts. */
        UPSERT,
        /** The row is still to be loaded. As UPSERT, but part of a row is never inserted. */
        LOADING,
        /** The table is about to be replaced by a copy. As LOADING, and a change that it rejects is left out. */
        STALE
    }

    final Layout layout;
    final Strictness strictness;
    final boolean enforcesKey;
    /** Whether an enforced foreign key starts or ends here. */
    final boolean linked;
    /** Whether changing a row here can change rows that refer to it. */
    final boolean cascades;
    /** Whether rows here can be changed by such a cascade. */
    final boolean cascadedInto;
    /** Whether something sees each change, so that none may be merged or reordered. */
    final boolean oneByOne;

    final @Nullable Arbiter arbiter;

    private final boolean countsTell;
    private final boolean canReinsert;
    private final boolean updatesMayFail;
    private final RowCheck check;
    private int reinsertingFor;
    private @Nullable Destination loosened;
    /** Whether inserts have lately met rows, so that it pays to ask before writing. */
    boolean meetsRows;
    /** Whether updates have lately missed rows, so that it pays to ask before writing them too. */
    boolean missesRows;

    public Destination(Layout layout, Strictness strictness) {
        this(layout, strictness, null);
    }

    public Destination(Layout layout, Strictness strictness, @Nullable Arbiter arbiter) {
        this.arbiter = arbiter;
        TargetTable table = layout.target();
        this.layout = layout;
        this.strictness = strictness;
        this.enforcesKey = layout.enforcesKey();
        this.linked = !table.foreignKeys().isEmpty();
        this.cascades = table.referrers().stream().anyMatch(TargetTable.ForeignKey::acts);
        this.cascadedInto = table.foreignKeys().stream()
                .anyMatch(key -> key.acts() && key.child().equals(table.name()));
        this.oneByOne = !table.triggers().isEmpty()
                || table.referrers().stream()
                        .anyMatch(key ->
                                key.acts() && !Set.copyOf(key.parentColumns()).equals(Set.copyOf(layout.key())));
        this.countsTell = strictness == Strictness.UPSERT
                && arbiter == null
                && enforcesKey
                && Arrays.stream(layout.identity()).allMatch(field -> SPELT_ONE_WAY.contains(layout.kind(field)));
        this.canReinsert = table.allowsReinsertion();
        this.updatesMayFail = layout.hasOtherUniques()
                || table.columns().stream()
                        .anyMatch(column -> column.filling() == TargetColumn.Filling.IDENTITY
                                && !layout.key().contains(column.name()));
        this.check = new RowCheck(layout);
    }

    public Layout layout() {
        return layout;
    }

    /** Whether rules decide which of its changes apply. */
    public boolean isArbitrated() {
        return arbiter != null;
    }

    /**
     * Throws if the change lacks its key, or if a value would not arrive as it is.
     *
     * @param needsOldRow whether an update with no old image may yet have changed the key
     */
    public void check(Change change, boolean needsOldRow) {
        check.require(change, needsOldRow);
    }

    /** The same table as it was written while it was loading. */
    Destination loosened() {
        if (loosened == null) {
            loosened = strictness == Strictness.EXACT ? new Destination(layout, Strictness.LOADING) : this;
        }
        return loosened;
    }

    boolean tolerant() {
        return strictness != Strictness.EXACT;
    }

    /** Whether updates are likely to meet their rows, and their count would tell if one did not. */
    boolean expectsRows() {
        return countsTell && !missesRows;
    }

    /** Whether the next updates take their rows out and put them back. */
    boolean reinserts(boolean keysChange) {
        return reinsertingFor > 0 && reinsertingFor-- > 0 && (keysChange || updatesMayFail);
    }

    /** Takes the slower ways that avoid false conflicts. Returns whether there are any. */
    boolean takeCare() {
        meetsRows = true;
        missesRows = true;
        reinsertingFor = canReinsert ? REINSERTING_SETS : 0;
        if (arbiter != null) {
            arbiter.beWary();
        }
        return canReinsert || tolerant() || arbiter != null;
    }
}
