package io.millrace.transform.complete;

import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.state.State;
import io.millrace.step.Repetition;
import io.millrace.step.Step;
import io.millrace.step.StepContext;
import io.millrace.step.StepDefinition;
import io.millrace.transform.memory.Keys;
import io.millrace.transform.memory.RowLayout;
import io.millrace.transform.projection.Images;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives each change its whole old and new row, from a copy of what the target was given. The target's own table would
 * not do: it lags behind the commit in hand, is stale during a reload, and holds what later steps have made of a row.
 */
final class FromTarget implements StepDefinition {
    @Override
    public Step open(StepContext context) {
        return new Step() {
            private final Map<TableName, Copies> copies = new HashMap<>();

            @Override
            public Rule rule(Table input) {
                return new Copy(input, copiesOf(input.name()), context.state());
            }

            @Override
            public void mark(Entry mark, Consumer<Entry> output) {
                if (mark instanceof LoadBegin begin) {
                    begin.tables().forEach(table -> copiesOf(table.name()).beginLoad());
                } else if (mark instanceof LoadEnd end) {
                    end.tables().forEach(table -> copiesOf(table).endLoad());
                }
                output.accept(mark);
            }

            private Copies copiesOf(TableName table) {
                return copies.computeIfAbsent(table, name -> new Copies(context.state(), name));
            }
        };
    }

    @Override
    public Set<String> columns() {
        return Set.of();
    }

    @Override
    public Table shape(Table input) {
        return input;
    }

    @Override
    public boolean suppliesOldRows() {
        return true;
    }

    @Override
    public Parks parks() {
        return Parks.NEVER;
    }

    @Override
    public boolean needsLoad() {
        return true;
    }

    @Override
    public Optional<Repetition> repetition(Table input, Set<String> unrepeatable) {
        return Optional.of(Repetition.untouched(input, unrepeatable, true));
    }

    /** The copy is made by a load. */
    @Override
    public Optional<String> shaping() {
        return Optional.of("from target");
    }

    private static final class Copy implements Step.Rule {
        private final Table shape;
        private final Copies copies;
        private final RowLayout layout;

        Copy(Table shape, Copies copies, State state) {
            this.shape = shape;
            this.copies = copies;
            this.layout = new RowLayout(state, shape.columns());
        }

        @Override
        public Table shape() {
            return shape;
        }

        @Override
        public void apply(Transaction segment, int index, Step.Output output) {
            Change change = segment.changes().get(index);
            if (change instanceof Change.Truncate) {
                copies.clear();
            }
            Change result = shape.hasKey() && !(change instanceof Change.Truncate) ? completed(change) : change;
            if (result instanceof Change.Update update
                    && shape.hasKey()
                    && copies.loading()
                    && isPartial(Images.old(update))) {
                introduce(update, output);
            } else if (result != null) {
                output.add(result);
            }
        }

        /** The update has overtaken its loaded row, so it has no old row here, and the target first hears of the row. */
        private void introduce(Change.Update update, Step.Output output) {
            Row old = Images.old(update);
            if (!shape.keyOf(old).equals(shape.keyOf(update.after()))) {
                output.add(new Change.Delete(shape, old));
            }
            output.add(new Change.Insert(shape, update.after()));
        }

        /** Null for a partial update that has overtaken its row, which the source will load as it then is. */
        private @Nullable Change completed(Change change) {
            State.Space rows = copies.current();
            Row before = change.before();
            Row after = change.after();
            if (change instanceof Change.Update || change instanceof Change.Delete) {
                Row old = Images.old(change);
                byte[] key = Keys.of(shape, old);
                byte[] stored = rows.get(key);
                before = stored == null ? before : old.over(layout.read(stored));
                after = after == null || before == null ? after : after.over(before);
                if (stored == null && copies.loading()) {
                    if (after != null && isPartial(after)) {
                        return null;
                    }
                    byte[] given = copies.outdated().get(key);
                    before = given == null ? before : old.over(layout.read(given));
                }
                if (after == null || !Arrays.equals(key, Keys.of(shape, after))) {
                    rows.remove(key);
                }
            }
            if (after != null) {
                rows.put(Keys.of(shape, after), layout.write(after, 0));
            }
            return Images.like(change, shape, before, after);
        }

        private boolean isPartial(Row row) {
            for (int field = 0; field < row.size(); field++) {
                if (row.isAbsent(field) && shape.columns().get(field).generated() == null) {
                    return true;
                }
            }
            return false;
        }
    }
}
