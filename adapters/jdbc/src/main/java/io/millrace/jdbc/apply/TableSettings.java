package io.millrace.jdbc.apply;

import io.millrace.config.OnError;
import io.millrace.config.Setting;
import io.millrace.jdbc.conflict.ConflictSettings;
import io.millrace.jdbc.mode.audit.Audit;
import io.millrace.jdbc.mode.audit.Journal;
import io.millrace.jdbc.mode.audit.OpCodes;
import io.millrace.jdbc.mode.history.EndOfTime;
import io.millrace.jdbc.mode.summary.Total;
import io.millrace.model.TableName;
import io.millrace.timetable.Timetable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One target table under a {@code database} target's {@code tables}. */
public record TableSettings(
        @Setting(
                "The table's name in the target, with or without a schema. {table}, {schema} and {source} are filled in.")
        @Nullable
        TableName name,

        @Setting(value = "Whether the source table is left out of this target.", orElse = "false")
        boolean skip,

        @Setting("Which of the source's columns the table gets.") @Nullable
        ColumnChoice columns,

        @Setting("The target's names for columns, by the source's.")
        Map<String, String> rename,

        @Setting("The columns that identify a row, in place of the source's key.")
        List<String> key,

        @Setting("What is done when a change does not find the row that it expects.") @Nullable
        ConflictSettings conflicts,

        @Setting("Whether a transaction that this table refuses stops the target, or is set aside.") @Nullable
        OnError onError,

        @Setting("A column, added to the table and its key, that tells which source a row came from.") @Nullable
        String sourceColumn,

        @Setting("What that column holds. {source}, {schema} and {table} are filled in.") @Nullable
        String sourceValue,

        @Setting("The only columns that this source table fills, in a table that others write too.")
        List<String> owns,

        @Setting("With owns: the source's columns, by the table's that equal them, for one row to fill many.")
        Map<String, String> match,

        @Setting("Columns to add to a fact table, each for the surrogate key of a table in mode scd2.")
        Map<String, DimensionSettings> dimensions,

        @Setting("Changes go to an active table, and this one catches up on this schedule.") @Nullable
        Timetable flip,

        @Setting("A stored procedure to call for each change, in the same transaction.") @Nullable
        ProcedureSettings call,

        @Setting("What the table holds.") DatabaseSettings.@Nullable Mode mode,

        @Setting("soft-delete: the column for when a row was deleted; deleted_at unless named.") @Nullable
        String deleted,

        @Setting("soft-delete: the column for whether a row is deleted; is_deleted unless named.") @Nullable
        String deletedFlag,

        @Setting("soft-delete, scd3: the column for when a row last changed; changed_at unless named.") @Nullable
        String changedAt,

        @Setting(
                "soft-delete, scd2: the words for yes and no in the flag column, such as [Y, N]. Without them it is boolean.")
        List<String> flags,

        @Setting("audit: where an update's old image goes; beside the new one unless set.")
        Audit.@Nullable Images images,

        @Setting("audit: the names of the columns about each change.") @Nullable
        Journal journal,

        @Setting("audit: how operations are named; in words unless set.") @Nullable
        OpCodes opCodes,

        @Setting("audit: where old values come from; a working table unless set.")
        Audit.@Nullable OldValues oldValues,

        @Setting("scd2: the column that numbers the versions; surrogate_key unless named.") @Nullable
        String surrogateKey,

        @Setting("scd2: the column for when a version began; valid_from unless named.") @Nullable
        String validFrom,

        @Setting("scd2: the column for when a version ended; valid_to unless named.") @Nullable
        String validTo,

        @Setting("scd2: the column for whether a version is current; is_current unless named.") @Nullable
        String current,

        @Setting("scd2: the date that a current version is valid to, such as 9999-12-31, in place of NULL.") @Nullable
        EndOfTime endOfTime,

        @Setting("scd2: the columns whose change makes a new version; all unless named. The others are overwritten.")
        List<String> track,

        @Setting("scd3: the column for the previous value, by each chosen column. Without it, every column has one.")
        Map<String, String> previous,

        @Setting("summary: the columns whose values make a group.")
        List<String> groupBy,

        @Setting("summary: count(), or count, sum, avg, min or max of a column, by the name of the column for it.")
        Map<String, Total> totals,

        @Setting("summary: the column that identifies a group; group_key unless named.") @Nullable
        String groupKey) {
    public TableSettings {
        if (!match.isEmpty() && (owns.isEmpty() || !key.isEmpty())) {
            throw new IllegalArgumentException(
                    "'match' needs 'owns', and no 'key'; write it as in {match: {customer_id: id}, owns: [name]}");
        }
        if (!owns.isEmpty() && mode != null && mode != DatabaseSettings.Mode.MIRROR) {
            throw new IllegalArgumentException("owned columns have no mode; leave 'mode' out");
        }
        if (!owns.isEmpty() && !dimensions.isEmpty()) {
            throw new IllegalArgumentException(
                    "'dimensions' go under the entry that makes the table's rows, not under one with 'owns'");
        }
        if (!flags.isEmpty() && (flags.size() != 2 || flags.get(0).equalsIgnoreCase(flags.get(1)))) {
            throw new IllegalArgumentException(
                    "write 'flags' as two different words, for yes and for no, as in [Y, N]");
        }
    }

    /** By the source's names. */
    public record ColumnChoice(
            @Setting("The only columns to keep.") List<String> keep,
            @Setting("The columns to leave out.") List<String> drop) {
        public ColumnChoice {
            if (keep.isEmpty() == drop.isEmpty()) {
                throw new IllegalArgumentException("write either 'keep: [...]' or 'drop: [...]'");
            }
        }
    }
}
