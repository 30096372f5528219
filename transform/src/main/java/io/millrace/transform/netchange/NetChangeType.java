package io.millrace.transform.netchange;

import io.millrace.config.Durations;
import io.millrace.config.Setting;
import io.millrace.config.Size;
import io.millrace.config.Surroundings;
import io.millrace.model.Table;
import io.millrace.model.TablePattern;
import io.millrace.problem.Problem;
import io.millrace.step.Fidelity;
import io.millrace.step.Step;
import io.millrace.step.StepContext;
import io.millrace.step.StepDefinition;
import io.millrace.step.StepRole;
import io.millrace.transform.memory.Keys;
import io.millrace.transform.memory.Roles;
import io.millrace.transform.projection.NamedStepType;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code net-change}: holds changes back, and passes on what they come to. */
public final class NetChangeType extends NamedStepType<NetChangeType.Settings> {
    public record Settings(
            @Setting("Passes on only each key's final effect.")
            Netting netChange) {}

    public record Netting(
            @Setting(
                    "How long changes are gathered: batch, run, or a duration. Left out: run where a schedule has runs, or else batch.")
            @Nullable
            Window window,

            @Setting(value = "What is left of a row that comes and goes in one window.", orElse = "drop")
            ShortLived insertThenDelete,

            @Setting(value = "The window ends early when this much is held.", orElse = "64MB")
            Size maxHeld,

            @Setting("The tables that it is for. Left out: all that have a key.")
            List<TablePattern> tables) {}

    public enum ShortLived {
        DROP,
        DELETE
    }

    /** @param length null for as long as the run */
    public record Window(@Nullable Duration length) {
        public static Window parse(String text) {
            return switch (text) {
                case "batch" -> new Window(Duration.ZERO);
                case "run" -> new Window(null);
                default -> new Window(Durations.parse(text));
            };
        }
    }

    public NetChangeType() {
        super("net-change", Settings.class);
    }

    @Override
    public StepDefinition define(Settings settings, StepRole role, Surroundings surroundings) {
        Roles.requireTarget(role, name());
        Roles.refuseWhen(role, name());
        return new NetChange(settings.netChange(), role);
    }

    private record NetChange(Netting settings, StepRole role) implements StepDefinition {
        @Override
        public Step open(StepContext context) {
            Window window =
                    Objects.requireNonNullElse(settings.window(), Window.parse(role.inRuns() ? "run" : "batch"));
            return new Holding(
                    settings, window, fidelity().atMost(role.fidelity()).tellsEveryChange(), context);
        }

        @Override
        public Set<String> columns() {
            return Set.of();
        }

        @Override
        public Table shape(Table input) {
            return TablePattern.anyMatches(settings.tables(), input.name()) ? Keys.require(input, "net-change") : input;
        }

        @Override
        public List<Table> addedTables(List<Table> inputs) {
            for (TablePattern pattern : inputs.isEmpty() ? List.<TablePattern>of() : settings.tables()) {
                if (inputs.stream().map(Table::name).noneMatch(pattern::matches)) {
                    throw Problem.lasting(
                                    "no-such-table", "no table matches " + pattern, "Correct the step's 'tables'.")
                            .exception();
                }
            }
            return List.of();
        }

        @Override
        public Fidelity fidelity() {
            return settings.insertThenDelete() == ShortLived.DROP ? Fidelity.EXACT : Fidelity.UPSERT;
        }

        @Override
        public Parks parks() {
            return Parks.NEVER;
        }

        /** Without the step, or for other tables, what it holds would never be delivered. The window may change freely. */
        @Override
        public Optional<String> shaping() {
            return Optional.of(settings.tables().toString());
        }
    }
}
