package io.millrace.jdbc.mode.history;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.mode.Commit;
import io.millrace.jdbc.mode.Design;
import io.millrace.jdbc.mode.Feed;
import io.millrace.jdbc.mode.Input;
import io.millrace.jdbc.mode.Mode;
import io.millrace.jdbc.mode.Names;
import io.millrace.jdbc.mode.Output;
import io.millrace.jdbc.mode.Shapes;
import io.millrace.jdbc.mode.replay.Likeness;
import io.millrace.jdbc.mode.replay.Recorder;
import io.millrace.jdbc.mode.replay.Replay;
import io.millrace.jdbc.mode.replay.StoredRows;
import io.millrace.jdbc.mode.replay.Timeline;
import io.millrace.model.Change;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A slowly changing dimension of type 2: a row for each version of a source row, with the time that it was valid. */
public final class Versions implements Mode {
    public static final String SURROGATE_KEY = "surrogate_key";
    public static final String BEGUN = "valid_from";

    private static final int NUMBER = 0;
    private static final int VALID_FROM = 1;
    private static final int VALID_TO = 2;

    private final Input input;
    private final Options options;
    private final Design design;

    /**
     * The names are null where the usual ones will do.
     *
     * @param track the columns whose change makes a new version; all, if empty
     * @param endOfTime what a current version is valid to, in place of NULL
     */
    public record Options(
            @Nullable String surrogateKey,
            @Nullable String validFrom,
            @Nullable String validTo,
            @Nullable String current,
            List<String> track,
            Flags flags,
            @Nullable EndOfTime endOfTime) {}

    public Versions(Input input, Options options) {
        Table source = input.shape();
        Shapes.requireKey(source, "scd2");
        // The source may drop a tracked column, but with none left there would be no history.
        if (!options.track.isEmpty() && Names.found(source, options.track).isEmpty()) {
            throw Names.missing(source, options.track.get(0), "track").exception();
        }
        Shapes shapes = new Shapes(source);
        String number = shapes.own(options.surrogateKey, SURROGATE_KEY, ColumnType.of(Kind.INT64), false);
        shapes.own(options.validFrom, BEGUN, Shapes.INSTANT, false);
        shapes.own(options.validTo, "valid_to", Shapes.INSTANT, true);
        String current = shapes.own(options.current, "is_current", options.flags.type(), false);
        source.columns().forEach(shapes::add);
        this.input = input;
        this.options = options;
        this.design = new Design(
                "",
                shapes.keyedBy(List.of(number)),
                Design.Keeping.HISTORY,
                shapes.own(),
                source.key(),
                new Design.Mark(current, options.flags.yes()),
                Stream.concat(source.key().stream(), Stream.of(current)).toList());
    }

    @Override
    public List<Design> designs() {
        return List.of(design);
    }

    @Override
    public boolean needsOldRows() {
        return input.mayMissLongValues();
    }

    @Override
    public Feed open(List<Output> outputs) throws SQLException {
        Output table = outputs.get(0);
        StoredRows rows = new StoredRows(input.shape(), design, table);
        Timeline timeline = new Timeline(table, VALID_FROM, VALID_TO);
        timeline.countOnFrom(NUMBER);
        return new Replay(
                input, rows, timeline, new Versioning(table, rows.likeness(), timeline), input.loadsExactly());
    }

    /** No reader of the source saw the states inside a transaction, so one transaction makes one version at most. */
    private final class Versioning implements Recorder {
        private final Output table;
        private final Likeness likeness;
        private final Timeline timeline;
        private final Table shape = design.shape();
        private final int[] tracked;
        private final Row opened;
        private final Row notCurrent = Row.of(options.flags.no());
        private final RowBuilder row = new RowBuilder();

        Versioning(Output table, Likeness likeness, Timeline timeline) {
            Table source = input.shape();
            this.table = table;
            this.likeness = likeness;
            this.timeline = timeline;
            this.tracked = Shapes.fields(
                    source, options.track.isEmpty() ? Names.all(source) : Names.found(source, options.track));
            this.opened = Row.of(
                    options.endOfTime == null ? null : options.endOfTime + "T00:00:00.000000Z", options.flags.yes());
        }

        @Override
        public boolean followsKeys() {
            return false;
        }

        @Override
        public Row add(@Nullable Row stored, Row image, Change cause, Commit commit) throws SQLException {
            Row version = row.add(Long.toString(timeline.nextNumber()))
                    .add(timeline.now(), 0)
                    .addAll(opened)
                    .addAll(image)
                    .build();
            table.write(new Change.Insert(shape, version));
            return version;
        }

        @Override
        public Row change(Row stored, Row before, Row after, Change cause, Commit commit) throws SQLException {
            if (!likeness.same(before, after, tracked) && !isNew(stored)) {
                close(stored);
                return add(null, after, cause, commit);
            }
            if (likeness.same(before, after)) {
                return stored;
            }
            Row overwritten = row.add(stored, NUMBER)
                    .fillAbsent(design.own().size())
                    .addAll(after)
                    .build();
            table.write(new Change.Update(shape, null, overwritten));
            return overwritten;
        }

        @Override
        public @Nullable Row remove(Row stored, Row before, Commit commit) throws SQLException {
            if (isNew(stored)) {
                table.write(new Change.Delete(shape, stored));
            } else {
                close(stored);
            }
            return null;
        }

        @Override
        public void truncate(Commit commit) throws SQLException {
            table.updateCurrent(closing(row.addAbsent()));
        }

        private boolean isNew(Row stored) {
            return timeline.isOfThisTransaction(Long.parseLong(requireNonNull(stored.text(NUMBER))));
        }

        private void close(Row stored) throws SQLException {
            table.write(new Change.Update(shape, null, closing(row.add(stored, NUMBER))));
        }

        private Row closing(RowBuilder numbered) {
            return numbered.addAbsent()
                    .add(timeline.now(), 0)
                    .add(notCurrent, 0)
                    .fillAbsent(shape.columns().size())
                    .build();
        }
    }
}
