package io.millrace.camel.target;

import io.millrace.config.LoadMode;
import io.millrace.config.Surroundings;
import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.config.TargetType;
import io.millrace.messages.dispatch.Pace;

/** {@code type: camel} among a pipeline's targets. */
public final class CamelTargetType implements TargetType<CamelTargetSettings> {
    @Override
    public String name() {
        return "camel";
    }

    @Override
    public Class<CamelTargetSettings> settings() {
        return CamelTargetSettings.class;
    }

    @Override
    public LoadMode defaultLoad() {
        return LoadMode.NONE;
    }

    @Override
    public TargetDefinition define(CamelTargetSettings settings, TargetRole role, Surroundings surroundings) {
        settings.refuseConflicts(surroundings);
        return new CamelTarget(settings, role, surroundings.checkpoints(role), new Pace(settings.concurrency()));
    }
}
