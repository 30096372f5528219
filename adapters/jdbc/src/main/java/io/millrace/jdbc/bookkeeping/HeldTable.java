package io.millrace.jdbc.bookkeeping;

import io.millrace.model.Column;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.stored.StoredFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a target remembers of one table that it writes for a source table.
 *
 * @param target the name as {@link TableName#toString} writes it; empty if the config skips the source table
 * @param settings what {@link io.millrace.leg.Sink#verify} compares; empty after a reset
 * @param columns the columns that the table was last given values for
 * @param targetKey the target's columns that rows were last found by
 * @param made whether Millrace created the table
 * @param dropped columns that the source has dropped and the target still has
 * @param ours whether every row came from the source, or the user has said what to do with the others
 */
public record HeldTable(
        Source source,
        String target,
        Map<String, String> settings,
        Form form,
        List<Column> columns,
        List<String> targetKey,
        boolean made,
        List<String> dropped,
        boolean ours,
        Load load,
        Counters counters) {
    static final StoredFormat<HeldTable> FORMAT = new StoredFormat<>("record of a table", 1, HeldTable.class);

    /** The source's table as last followed, less its user types. */
    public record Source(
            String table,
            List<Column> columns,
            List<String> key,
            @Nullable String dialect) {
        public static Source of(Table source) {
            return new Source(source.name().toString(), source.columns(), source.key(), source.dialect());
        }

        public Table shape() {
            return new Table(TableName.parse(table), columns, key, dialect, List.of());
        }
    }

    /**
     * What the rows mean.
     *
     * @param own the columns that the mode adds
     * @param working whether the table is the mode's own, and no delivered data
     * @param still whether readers' table is meant, which follows an active one on a schedule
     * @param part present if the source fills only some of the table's columns
     */
    public record Form(
            String mode,
            List<String> own,
            boolean working,
            boolean still,
            @Nullable Part part) {}

    /**
     * The columns of a table that one source fills from a working table, which has the same names for them.
     *
     * @param key the columns that pair the rows of the two
     * @param looksUp whether any number of rows may pair with one of the working table's, which then makes none
     * @param source if the first column of the key is a source column, its value
     */
    public record Part(
            String working,
            List<String> key,
            List<String> columns,
            boolean looksUp,
            @Nullable String source) {
        public TableName workingName() {
            return TableName.parse(working);
        }
    }

    /** Where loaded rows go. */
    public enum Load {
        NONE,
        /** Into the table itself, which was empty. */
        IN_PLACE,
        /** Into a copy, while the table gets only logged changes. */
        INTO_COPY,
        /** Into the table itself, while a copy lists the keys that have yet to be seen. */
        COMPARED,
        /** As {@link #COMPARED}, for a load of some rows only. */
        CHOSEN;

        public boolean hasCopy() {
            return this == INTO_COPY || listsKeys();
        }

        public boolean listsKeys() {
            return this == COMPARED || this == CHOSEN;
        }
    }

    /** Notes that a source table's changes are passing by. */
    public static HeldTable skipping(TableName source, Map<String, String> settings) {
        return new HeldTable(
                new Source(source.toString(), List.of(), List.of(), null),
                "",
                settings,
                new Form("", List.of(), false, false, null),
                List.of(),
                List.of(),
                false,
                List.of(),
                false,
                Load.NONE,
                Counters.NONE);
    }

    /** Names the pairing of a source table and a target table. */
    public static String id(TableName source, String target) {
        return source + " > " + target;
    }

    public String id() {
        return id(sourceName(), target);
    }

    public TableName sourceName() {
        return TableName.parse(source.table);
    }

    /** Its load, if that is going to bring every row. */
    public Load wholeLoad() {
        return load == Load.CHOSEN ? Load.NONE : load;
    }

    public boolean looksUp() {
        return form.part != null && form.part.looksUp;
    }

    /** Whether it has been {@link #released}, and nothing has come for it since. */
    public boolean awaitsRefresh() {
        return settings.isEmpty();
    }

    public boolean skips() {
        return target.isEmpty();
    }

    public TableName targetName() {
        return TableName.parse(target);
    }

    public HeldTable loading(Load next) {
        return with(settings, next, counters);
    }

    public HeldTable counting(Counters next) {
        return with(settings, load, next);
    }

    /** With no unfinished load, and with no settings to compare. */
    public HeldTable released() {
        return with(Map.of(), Load.NONE, counters);
    }

    private HeldTable with(Map<String, String> nextSettings, Load nextLoad, Counters nextCounters) {
        return new HeldTable(
                source, target, nextSettings, form, columns, targetKey, made, dropped, ours, nextLoad, nextCounters);
    }
}
