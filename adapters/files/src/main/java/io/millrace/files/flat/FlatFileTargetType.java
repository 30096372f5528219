package io.millrace.files.flat;

import io.millrace.config.LoadMode;
import io.millrace.config.Surroundings;
import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.config.TargetType;
import io.millrace.files.flat.harden.Destination;
import io.millrace.files.flat.harden.FileName;
import io.millrace.files.transport.FileServer;
import java.io.File;
import java.nio.file.Path;
import java.time.Clock;

/** {@code type: flat-file}. */
public final class FlatFileTargetType implements TargetType<FlatFileSettings> {
    @Override
    public String name() {
        return "flat-file";
    }

    @Override
    public Class<FlatFileSettings> settings() {
        return FlatFileSettings.class;
    }

    @Override
    public LoadMode defaultLoad() {
        return LoadMode.INITIAL;
    }

    @Override
    public TargetDefinition define(FlatFileSettings settings, TargetRole role, Surroundings surroundings) {
        String connection = settings.connection();
        String owner = FileName.escaped(role.pipeline()) + "." + FileName.escaped(role.target());
        // Each source's files are a series of their own, with their own manifests.
        String below = role.origin().named() ? "/" + role.origin().source() : "";
        Destination destination = connection == null
                ? new Destination(
                        FileServer.LOCAL,
                        settings.directory().local().toString().replace(File.separatorChar, '/') + below,
                        owner)
                : new Destination(
                        surroundings.connection(connection, FileServer.class),
                        settings.directory().written() + below,
                        owner);
        Path state = surroundings.stateDirectory().resolve("flat-files").resolve(owner);
        return new FlatFileTarget(
                settings, role.load(), destination, state, surroundings.sharedState(), Clock.systemUTC());
    }
}
