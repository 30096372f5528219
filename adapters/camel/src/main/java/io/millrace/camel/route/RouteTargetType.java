package io.millrace.camel.route;

import io.millrace.config.LoadMode;
import io.millrace.config.Surroundings;
import io.millrace.config.TargetRole;
import io.millrace.config.TargetType;

/** {@code type: route} among a pipeline's targets. */
public final class RouteTargetType implements TargetType<RouteTargetSettings> {
    @Override
    public String name() {
        return "route";
    }

    @Override
    public Class<RouteTargetSettings> settings() {
        return RouteTargetSettings.class;
    }

    @Override
    public LoadMode defaultLoad() {
        return LoadMode.NONE;
    }

    @Override
    public RouteTarget define(RouteTargetSettings settings, TargetRole role, Surroundings surroundings) {
        settings.refuseConflicts(surroundings);
        return new RouteTarget(settings, role, surroundings.checkpoints(role));
    }
}
