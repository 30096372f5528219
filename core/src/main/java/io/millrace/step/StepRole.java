package io.millrace.step;

import io.millrace.config.Origin;
import io.millrace.model.TablePattern;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A step's place in its pipeline.
 *
 * @param tables the tables that it is for; with none, every table that has any of its {@link StepDefinition#columns}
 * @param when the condition under which it acts on a row. A step that cannot honour one refuses it.
 * @param fidelity what the source and the earlier steps give it
 * @param sourceConnection the name of the source's connection, if it has one
 * @param target the target that it belongs to; null for a pipeline's step
 * @param earlier the steps between the source and this one
 * @param inRuns whether it belongs to a target that a schedule gives its changes in runs
 */
public record StepRole(
        Origin origin,
        List<TablePattern> tables,
        @Nullable String when,
        Fidelity fidelity,
        @Nullable String sourceConnection,
        @Nullable String target,
        Steps earlier,
        boolean inRuns) {}
