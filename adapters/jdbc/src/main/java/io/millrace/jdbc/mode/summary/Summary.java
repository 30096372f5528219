package io.millrace.jdbc.mode.summary;

import io.millrace.jdbc.mode.Commit;
import io.millrace.jdbc.mode.Design;
import io.millrace.jdbc.mode.Feed;
import io.millrace.jdbc.mode.Input;
import io.millrace.jdbc.mode.Mode;
import io.millrace.jdbc.mode.Output;
import io.millrace.jdbc.mode.Shapes;
import io.millrace.jdbc.mode.replay.Replay;
import io.millrace.jdbc.mode.replay.StoredRows;
import io.millrace.jdbc.mode.replay.Timeline;
import io.millrace.model.Change;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row of totals for each group. One working table holds each group's exact figures, and another what each source row
 * contributes, which gives the old values of a change and the next minimum or maximum.
 */
public final class Summary implements Mode {
    private final Input input;
    private final Recipe recipe;
    private final List<Design> designs = new ArrayList<>();

    /**
     * @param totals by the names of their columns
     * @param groupKey null where the usual name will do
     */
    public record Options(
            List<String> groupBy,
            Map<String, Total> totals,
            @Nullable String groupKey) {
        public Options {
            totals = totals.isEmpty() ? Map.of("row_count", new Total(Total.Aggregate.COUNT, "")) : totals;
        }
    }

    public Summary(Input input, Options options) {
        this.recipe = new Recipe(input.shape(), options);
        Table contribution = recipe.contribution();
        this.input = new Input(contribution, input.role(), input.hidesKeyChanges(), null);
        designs.add(recipe.design());

        Shapes states = new Shapes(contribution, List.of());
        String key = states.own(null, "group_key", ColumnType.of(Kind.UUID), false);
        states.own(null, "state", ColumnType.of(Kind.TEXT), false);
        designs.add(Design.of(Design.GROUPS, states.keyedBy(List.of(key)), Design.Keeping.WORKING, states.own()));

        // A table with no key gives whole old rows.
        if (contribution.hasKey() || recipe.ranks()) {
            Shapes rows = new Shapes(contribution);
            contribution.columns().forEach(rows::add);
            String group = rows.own(null, "millrace_group", ColumnType.of(Kind.UUID), true);
            designs.add(new Design(
                    "rows",
                    rows.keyedBy(contribution.key()),
                    Design.Keeping.WORKING,
                    rows.own(),
                    contribution.key(),
                    null,
                    recipe.ranks() ? List.of(group) : List.of()));
        }
    }

    @Override
    public List<Design> designs() {
        return designs;
    }

    @Override
    public Feed open(List<Output> outputs) throws SQLException {
        Output rows = outputs.size() > 2 ? outputs.get(2) : null;
        Groups groups = new Groups(recipe, outputs.get(0), outputs.get(1), rows);
        Contributing contributing = new Contributing(input, groups, rows);
        Replay replay = rows != null && input.shape().hasKey()
                ? new Replay(
                        input,
                        new StoredRows(input.shape(), designs.get(2), rows),
                        new Timeline(rows),
                        contributing,
                        input.role().exactSource())
                : null;
        return new Feed() {
            @Override
            public boolean gathers() {
                return true;
            }

            @Override
            public void add(Change change, Commit commit) throws SQLException {
                if (replay == null) {
                    contributing.withoutKey(recipe.narrow(change), commit, outputs.get(0));
                } else {
                    replay.add(recipe.narrow(change), commit);
                }
            }

            @Override
            public void drain() throws SQLException {
                if (replay != null) {
                    replay.drain();
                }
                groups.write();
            }

            @Override
            public void truncate(Commit commit) throws SQLException {
                groups.forget();
                for (Output output : outputs) {
                    output.truncate();
                }
            }

            // Counting starts from nothing, so that a refresh mends whatever was wrong.
            @Override
            public void beginLoad() throws SQLException {
                groups.forget();
                for (Output output : outputs.subList(1, outputs.size())) {
                    output.truncate();
                }
                for (Output output : outputs) {
                    output.beginLoad();
                }
            }

            @Override
            public void endLoad() throws SQLException {
                for (Output output : outputs) {
                    output.endLoad();
                }
            }
        };
    }
}
