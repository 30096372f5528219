package io.millrace.jdbc.conflict;

import io.millrace.config.Setting;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A target's or a table's {@code conflicts}. A choice for one kind of conflict goes before the general rule. */
public record ConflictSettings(
        @Setting("An insert, or an update of the key, finds a row already there.") @Nullable
        IfPresent rowExists,

        @Setting("An update or a delete finds no row.") @Nullable
        IfMissing rowMissing,

        @Setting("An update or a delete finds a row that is not the source's old one.") @Nullable
        IfPresent rowDiffers,

        @Setting("The row with the larger value in this column wins.") @Nullable
        String largest,

        @Setting("The row with the smaller value in this column wins.") @Nullable
        String smallest,

        @Setting("A class that implements io.millrace.jdbc.conflict.ConflictResolver.") @Nullable
        String java,

        @Setting("Columns of numbers in which clashing updates both count: each adds its difference.")
        List<String> add,

        @Setting("The table that records settled conflicts. Left out: millrace_conflict.") @Nullable
        String log) {

    public static final ConflictSettings STOP =
            new ConflictSettings(null, null, null, null, null, null, List.of(), null);

    public enum IfPresent {
        STOP,
        PARK,
        OVERWRITE,
        IGNORE
    }

    public enum IfMissing {
        STOP,
        PARK,
        INSERT,
        IGNORE
    }

    public ConflictSettings {
        if (Stream.of(largest, smallest, java).filter(Objects::nonNull).count() > 1) {
            throw new IllegalArgumentException("write only one of 'largest', 'smallest' and 'java'");
        }
        if (java != null) {
            Resolvers.find(java);
        }
    }

    public static ConflictSettings parse(String text) {
        return switch (text) {
            case "stop" -> STOP;
            case "source-wins" ->
                new ConflictSettings(
                        IfPresent.OVERWRITE, IfMissing.INSERT, IfPresent.OVERWRITE, null, null, null, List.of(), null);
            case "target-wins" ->
                new ConflictSettings(
                        IfPresent.IGNORE, IfMissing.IGNORE, IfPresent.IGNORE, null, null, null, List.of(), null);
            default ->
                throw new IllegalArgumentException("'" + text + "' is not a rule for conflicts; write stop,"
                        + " source-wins, target-wins, {largest: COLUMN}, {smallest: COLUMN} or {java: CLASS}");
        };
    }

    public boolean hasRules() {
        return !equals(STOP);
    }

    /** The column of {@code largest} or {@code smallest}. */
    public Optional<String> ranked() {
        return Optional.ofNullable(largest == null ? smallest : largest);
    }

    public boolean mayPark() {
        return rowExists == IfPresent.PARK
                || rowMissing == IfMissing.PARK
                || rowDiffers == IfPresent.PARK
                || java != null;
    }

    /** Whether a row that was changed in the target would be overwritten against the rules, for want of old rows. */
    public boolean needsOldRows() {
        return (rowDiffers != null && rowDiffers != IfPresent.OVERWRITE) || !add.isEmpty();
    }
}
