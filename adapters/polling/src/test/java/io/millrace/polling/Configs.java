package io.millrace.polling;

import io.millrace.config.Broker;
import io.millrace.config.SourceDefinition;
import io.millrace.config.SourceType;
import io.millrace.config.Surroundings;
import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.configfile.binding.Binder;
import io.millrace.configfile.yaml.Findings;
import io.millrace.configfile.yaml.YamlFile;
import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.apply.DatabaseTargetType;
import io.millrace.polling.database.Vendor;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;

/** Defines sources and targets from the keys that a config would give them. Every connection is the given one. */
record Configs(Path home, DatabaseConnection database) implements Surroundings {
    SourceDefinition source(String pipeline, String type, String keys) {
        for (SourceType<?> candidate : ServiceLoader.load(SourceType.class)) {
            if (candidate.name().equals(type)) {
                return define(candidate, pipeline, keys);
            }
        }
        throw new IllegalArgumentException(type);
    }

    TargetDefinition target(TargetRole role) {
        DatabaseTargetType type = new DatabaseTargetType();
        return type.define(
                bind(Vendor.of(database) == Vendor.POSTGRESQL ? "schema: public" : "", type.settings()), role, this);
    }

    @Override
    public <C> C connection(String name, Class<C> kind) {
        return kind.cast(database);
    }

    @Override
    public Broker broker() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Path stateDirectory() {
        return home;
    }

    @Override
    public ProblemException invalid(String key, String cause, String fix) {
        return Problem.lasting("invalid-value", cause, fix).exception();
    }

    private <S extends Record> SourceDefinition define(SourceType<S> type, String pipeline, String keys) {
        return type.define(bind(keys, type.settings()), pipeline, this);
    }

    private <T> T bind(String keys, Class<T> type) {
        Path file = home.resolve("millrace.yaml");
        Findings findings = new Findings(file);
        Binder binder = new Binder(file, Map.of(), findings);
        T settings = findings.attempt(
                () -> binder.variant(binder.keys(YamlFile.parse("{connection: any, " + keys + "}", findings)), type));
        findings.throwIfAny();
        return settings;
    }
}
