package io.millrace.transform.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.model.Audience;
import io.millrace.model.Reshape;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.TablePattern;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.State;
import io.millrace.step.StepContext;
import io.millrace.stored.EntryBytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The present shape of one of a join's tables. It is stored, as the other table's changes need it after a restart. */
final class Side {
    private final TablePattern pattern;
    private final StepContext context;
    private final State.Space shapes;
    private final byte[] key;
    private @Nullable Table shape;

    Side(String role, TablePattern pattern, StepContext context) {
        this.pattern = pattern;
        this.context = context;
        this.shapes = context.state().space("shapes");
        this.key = role.getBytes(UTF_8);
        if (context.afresh()) {
            shapes.remove(key);
        }
        byte[] stored = shapes.get(key);
        this.shape = stored == null ? null : ((Reshape) EntryBytes.read(stored)).table();
    }

    static Table find(TablePattern pattern, List<Table> tables) {
        List<Table> found =
                tables.stream().filter(table -> pattern.matches(table.name())).toList();
        if (found.isEmpty()) {
            throw Problem.lasting(
                            "no-such-table",
                            "no table matches " + pattern,
                            "Correct the join's 'from' or 'to'. 'millrace plan' lists the source's tables. To join the tables of several sources, give the pipeline 'combine: true'.")
                    .exception();
        }
        if (found.size() > 1) {
            throw ambiguous(pattern);
        }
        return found.get(0);
    }

    boolean is(TableName table) {
        return pattern.matches(table);
    }

    Table shape() {
        return shape == null ? store(find(pattern, context.tables().get())) : shape;
    }

    /** Returns whether the shape is new. Only a load may bring another key. */
    boolean follow(Table next, boolean loads) {
        if (next.equals(shape)) {
            // From now on the two are the same instance, and quick to compare.
            shape = next;
            return false;
        }
        if (shape != null && !shape.name().equals(next.name())) {
            throw ambiguous(pattern);
        }
        if (shape != null && !loads && !shape.key().equals(next.key())) {
            throw JoinShape.misfit("the key of " + next.name() + " has changed", "Reload with 'millrace refresh'.");
        }
        store(next);
        return true;
    }

    private Table store(Table next) {
        shape = next;
        shapes.put(key, EntryBytes.write(new Reshape(next, Audience.EVERYONE)));
        return next;
    }

    private static ProblemException ambiguous(TablePattern pattern) {
        return JoinShape.misfit("several tables match " + pattern, "Name one, with its schema.");
    }
}
