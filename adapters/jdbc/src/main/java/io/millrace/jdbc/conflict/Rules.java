package io.millrace.jdbc.conflict;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.dialect.Layout;
import io.millrace.model.Change;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One table's {@link ConflictSettings} at work. */
public final class Rules {
    final Layout layout;
    final Values values;
    final Sums sums;

    private final ConflictSettings settings;
    private final boolean exactSource;
    private final @Nullable Ranking ranking;
    private final @Nullable ConflictResolver resolver;

    /** Throws a problem if the settings do not suit the table. */
    public Rules(ConflictSettings settings, Layout layout, boolean exactSource) {
        this.settings = settings;
        this.layout = layout;
        this.exactSource = exactSource;
        this.values = new Values(layout);
        this.sums = new Sums(settings, layout.source());
        this.ranking = Ranking.of(settings, layout, values);
        this.resolver = settings.java() == null ? null : Resolvers.make(settings.java());
    }

    /** Whether the changes could hold a conflict that writing them would not bring to light. */
    public boolean mayHideConflict(List<Change> changes) {
        if (!exactSource || ranking != null || sums.any()) {
            return true;
        }
        if (settings.rowDiffers() != null || resolver != null) {
            for (Change change : changes) {
                Row before = change.before();
                if (before != null && values.saysAnything(before)) {
                    return true;
                }
            }
        }
        return false;
    }

    boolean exactSource() {
        return exactSource;
    }

    /** Whether an update that cannot be told to differ must still be ranked against the target's row. */
    boolean ranksBlindly(Change update) {
        return ranking != null && settings.rowDiffers() == null && !ranking.isIn(update.before());
    }

    /** Null if it is no conflict to these rules, and the change simply applies. */
    @Nullable
    Resolution decide(Conflict.Type type, Change change, @Nullable Row incoming, @Nullable Row current) {
        Resolution chosen = switch (type) {
            case ROW_EXISTS -> chosen(settings.rowExists());
            case ROW_MISSING -> chosen(settings.rowMissing());
            case ROW_DIFFERS -> chosen(settings.rowDiffers());
        };
        if (chosen != null) {
            return chosen;
        }
        if (resolver != null) {
            return ask(resolver, describe(type, change, incoming, current), change);
        }
        if (ranking != null) {
            return rank(ranking, type, change, incoming, current);
        }
        return exactSource && type != Conflict.Type.ROW_DIFFERS ? Resolution.STOP : null;
    }

    Conflict describe(Conflict.Type type, Change change, @Nullable Row incoming, @Nullable Row current) {
        return new Conflict(
                type,
                change.operation(),
                layout.target().name(),
                values.named(change.before()),
                values.named(incoming),
                values.named(current));
    }

    /** The row with a resolver's values in it. */
    Row merge(Row row, Map<String, @Nullable String> given, Change change) {
        Map<String, @Nullable String> rest = new HashMap<>(given);
        RowBuilder merged = new RowBuilder();
        for (int field = 0; field < row.size(); field++) {
            if (layout.has(field) && rest.containsKey(layout.column(field).name())) {
                merged.add(rest.remove(layout.column(field).name()));
            } else {
                merged.add(row, field);
            }
        }
        Row result = merged.build();
        if (!rest.isEmpty()) {
            throw failed("gives values for " + rest.keySet() + ", which the table does not get")
                    .refusing(change);
        }
        if (!layout.source().keyOf(result).equals(layout.source().keyOf(row))) {
            throw failed("changes the key").refusing(change);
        }
        return result;
    }

    private @Nullable Resolution rank(
            Ranking by, Conflict.Type type, Change change, @Nullable Row incoming, @Nullable Row current) {
        // A deleted row leaves nothing to compare with, so only a delete that always wins does so on both sides.
        if (current == null) {
            return exactSource ? Resolution.TARGET : null;
        }
        if (incoming == null) {
            boolean outlives = settings.rowMissing() == ConflictSettings.IfMissing.INSERT
                    && by.compare(current, requireNonNull(change.before())) > 0;
            return outlives ? Resolution.TARGET : Resolution.SOURCE;
        }
        if (type == Conflict.Type.ROW_EXISTS ? !exactSource : !by.isIn(change.before())) {
            // Most likely the row's next version, so it needs only not to lose.
            return by.compare(incoming, current) < 0 ? Resolution.TARGET : null;
        }
        return by.beats(incoming, current) ? Resolution.SOURCE : Resolution.TARGET;
    }

    private Resolution ask(ConflictResolver user, Conflict conflict, Change change) {
        try {
            return requireNonNull(user.resolve(conflict), "it returned null");
        } catch (RuntimeException | LinkageError e) {
            throw failed("fails: " + e).refusing(change);
        }
    }

    private Problem failed(String how) {
        return Problem.lasting(
                "resolver-failed",
                "table " + layout.target().name() + ": class " + settings.java() + " " + how,
                "Mend the class, and start Millrace again.");
    }

    private static @Nullable Resolution chosen(ConflictSettings.@Nullable IfPresent choice) {
        return choice == null
                ? null
                : switch (choice) {
                    case STOP -> Resolution.STOP;
                    case PARK -> Resolution.PARK;
                    case OVERWRITE -> Resolution.SOURCE;
                    case IGNORE -> Resolution.TARGET;
                };
    }

    private static @Nullable Resolution chosen(ConflictSettings.@Nullable IfMissing choice) {
        return choice == null
                ? null
                : switch (choice) {
                    case STOP -> Resolution.STOP;
                    case PARK -> Resolution.PARK;
                    case INSERT -> Resolution.SOURCE;
                    case IGNORE -> Resolution.TARGET;
                };
    }
}
