package io.millrace.jdbc.log;

import io.millrace.jdbc.log.StoredLoads.Phase;
import io.millrace.jdbc.log.StoredLoads.Standing;
import io.millrace.model.LoadScope;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One table's part in the load in progress. */
final class TableLoad {
    final TableName name;
    final String id;
    final Set<List<String>> moved = new LinkedHashSet<>();
    Standing standing;
    List<String> cursor = List.of();
    long rows;
    /** {@link BatchBuilder#transactions} at its begin mark; -1 if rows have followed, or that is not known. */
    long begunAt = -1;

    /** The shape in its begin mark; null if that is not known, or has yet to come. */
    @Nullable
    Table begunAs;

    /** Null if every row is wanted. */
    @Nullable
    Confinement confinement;

    TableLoad(TableName name, Standing standing) {
        this.name = name;
        this.id = TableIds.of(name);
        this.standing = standing;
    }

    List<LoadScope> scopes() {
        return confinement == null ? List.of() : List.of(confinement.scope());
    }

    Phase phase() {
        return standing.phase();
    }

    /** Whether the targets may lack a row whose key lies where the load will not look again. */
    boolean canMissRows() {
        return !cursor.isEmpty() || !moved.isEmpty();
    }

    /** Whether its targets may not have been told yet that it is loading. */
    boolean awaitsMark() {
        return begunAs == null && phase() == Phase.AGAIN;
    }

    void restart(Phase phase) {
        standing = standing.in(phase);
        cursor = List.of();
        moved.clear();
        rows = 0;
    }
}
