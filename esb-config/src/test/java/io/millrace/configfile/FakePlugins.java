package io.millrace.configfile;

import io.millrace.config.Broker;
import io.millrace.config.BrokerType;
import io.millrace.config.ConnectionType;
import io.millrace.config.LoadMode;
import io.millrace.config.Secret;
import io.millrace.config.Setting;
import io.millrace.config.SourceDefinition;
import io.millrace.config.SourceType;
import io.millrace.config.Surroundings;
import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.config.TargetType;
import io.millrace.config.TypeName;
import io.millrace.model.TablePattern;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plugins that use every kind of setting, and keep what they were given. */
final class FakePlugins {
    final List<Record> defined = new ArrayList<>();
    final List<TargetRole> roles = new ArrayList<>();

    final List<Surroundings> surroundingsOfSources = new ArrayList<>();

    record Database(
            String url, @Nullable String user, @Nullable Secret password) {
        Database {
            if (url.contains(" ")) {
                throw new IllegalArgumentException("'" + url + "' holds a space; write %20");
            }
        }
    }

    record Server(String url) {}

    enum Discard {
        KEEP,
        MOVE_AWAY
    }

    sealed interface Format {}

    @TypeName("csv")
    record Csv(@Setting(value = "Separator.", orElse = ",") String delimiter) implements Format {}

    @TypeName("fixed-width")
    record Fixed(
            @Setting(value = "Fields.", nonEmpty = true) Map<String, Field> fields) implements Format {}

    record Field(
            @Setting("Width.") int width, @Setting("Parts.") List<Field> parts) {
        static Field parse(String width) {
            return new Field(Integer.parseInt(width), List.of());
        }

        static Field named(String width, List<String> parts) {
            return new Field(
                    Integer.parseInt(width), parts.stream().map(Field::parse).toList());
        }
    }

    record Log(
            @Setting("The database.") String connection,
            @Setting(value = "Tables.", nonEmpty = true) List<TablePattern> tables) {}

    record Drop(
            @Setting(value = "Where.", orElse = "in") Path directory,
            @Setting(value = "Which.", orElse = "*") List<String> include,
            @Setting(value = "How often.", orElse = "1s") Duration poll,
            @Setting(value = "Afterwards.", orElse = "keep") Discard discard,
            @Setting(value = "Below too.", orElse = "false") boolean subdirectories,
            @Setting("At most.") @Nullable Long maxRows,
            @Setting("Layout.") @Nullable Format format) {}

    record Mirror(
            @Setting("The database.") String connection,
            @Setting("Schema.") @Nullable String schema) {}

    record Embedded(@Setting("Address.") @Nullable String listen) {}

    Plugins all() {
        return new Plugins(
                List.of(
                        new Connecting<>("database", Database.class, "jdbc:"),
                        new Connecting<>("server", Server.class, "ftp:")),
                List.of(new Reading<>("log", Log.class, this), new Reading<>("files", Drop.class, this)),
                List.of(),
                List.of(new Writing("database", Mirror.class, this)),
                List.of(new Queuing("embedded", Embedded.class, this)));
    }

    <T> T only(Class<T> type) {
        return defined.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow();
    }

    private static <T> T answering(Class<T> type, boolean answer) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> answer && !method.getName().equals("unordered")));
    }

    private record Connecting<S extends Record>(String name, Class<S> settings, String scheme)
            implements ConnectionType<S> {
        @Override
        public boolean accepts(String url) {
            return url.startsWith(scheme);
        }
    }

    private record Reading<S extends Record>(String name, Class<S> settings, FakePlugins seen)
            implements SourceType<S> {
        @Override
        public SourceDefinition define(S given, String pipeline, Surroundings surroundings) {
            seen.defined.add(given);
            seen.surroundingsOfSources.add(surroundings);
            if (given instanceof Log log) {
                seen.defined.add(surroundings.connection(log.connection(), Database.class));
            }
            return answering(SourceDefinition.class, given instanceof Log);
        }
    }

    private record Writing(String name, Class<Mirror> settings, FakePlugins seen) implements TargetType<Mirror> {
        @Override
        public LoadMode defaultLoad() {
            return LoadMode.INITIAL;
        }

        @Override
        public TargetDefinition define(Mirror given, TargetRole role, Surroundings surroundings) {
            seen.defined.add(surroundings.connection(given.connection(), Database.class));
            seen.defined.add(given);
            seen.roles.add(role);
            if ("pg_catalog".equals(given.schema())) {
                throw surroundings.invalid("schema", "this schema is the server's own", "Name another.");
            }
            return answering(TargetDefinition.class, true);
        }
    }

    private record Queuing(String name, Class<Embedded> settings, FakePlugins seen) implements BrokerType<Embedded> {
        @Override
        public Broker define(Embedded given, Path stateDirectory) {
            seen.defined.add(given);
            return answering(Broker.class, true);
        }
    }
}
