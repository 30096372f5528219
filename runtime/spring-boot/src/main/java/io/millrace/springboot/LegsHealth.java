package io.millrace.springboot;

import io.millrace.engine.LegReport;
import io.millrace.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;

/** Up while every leg is healthy. */
record LegsHealth(MillraceLifecycle lifecycle) implements HealthIndicator {
    /** @param problems only their codes, since a cause may quote a row's key */
    public record Leg(String state, @Nullable Long lagMillis, List<String> problems) {}

    @Override
    public Health health() {
        List<LegReport> legs = lifecycle.reports();
        if (legs.isEmpty()) {
            return Health.outOfService().build();
        }
        Health.Builder health = legs.stream().allMatch(LegReport::healthy) ? Health.up() : Health.down();
        for (LegReport leg : legs) {
            List<String> codes = leg.problems().stream().map(Problem::code).toList();
            health.withDetail(leg.id(), new Leg(leg.state().label(), leg.lagMillis(), codes));
        }
        return health.build();
    }
}
