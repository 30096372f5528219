package io.millrace.endtoend.manual;

import static java.util.Objects.requireNonNull;

import io.millrace.configfile.ConfigFile;
import io.millrace.configfile.Plugins;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * YAML from the manual, whole or a fragment. It is right if the config reader takes it in one of the {@link #PLACES}.
 * Connections, beans, variables and files that it only names are made up.
 */
record Sample(String yaml) {
    private static final Plugins PLUGINS = Plugins.installed();
    private static final Pattern KEY = Pattern.compile("(?m)^([\\w-]+):");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");
    private static final Pattern SECRET_FILE = Pattern.compile("\\$\\{file:([\\w][\\w/.-]*)}");
    private static final Pattern CONNECTION =
            Pattern.compile("\\b(?:connection: *([\\w-]+)|(?:connections|between): *\\[([^]]+)])");

    private static final Pattern WRONG_PLACE =
            Pattern.compile("(unknown-key|missing-key|not known here|belongs? here|are a list)");
    private static final Pattern NAMED_FILE = Pattern.compile("([\\w-]+\\.(?:xsl|xsd|cpy))\\b");

    private static final String SOURCE = "source: {type: log, connection: shop, tables: [public.*]}";
    private static final String TARGETS = "targets: {dw: {type: database, connection: dw}}";
    private static final String DATABASE = "{url: 'jdbc:postgresql://db/shop'}";
    private static final String SERVICE = "{url: 'https://service.example.com'}";

    /** The connections that are not to PostgreSQL. */
    private static final Map<String, String> SERVERS = Map.of(
            "mysql",
            "{url: 'jdbc:mysql://db/shop'}",
            "geo",
            SERVICE,
            "phones",
            SERVICE,
            "mail",
            "{url: 'smtp://mail.example.com', from: millrace@example.com}",
            "sftp-partner",
            "{url: 'sftp://files.example.com', user: acme, password: secret}");

    private static final Place FILE =
            new Place(null, "", List.of("pipelines: {main: {" + SOURCE + ", " + TARGETS + "}}"));
    private static final Place PIPELINES = FILE.within("pipelines");
    private static final Place PIPELINE = PIPELINES.within("main", SOURCE, TARGETS);
    private static final Place TARGETS_BY_NAME = PIPELINE.within("targets");
    private static final Place DATABASE_TARGET = TARGETS_BY_NAME.within("dw", "type: database", "connection: dw");
    private static final Place FLAT_FILE = TARGETS_BY_NAME.within("etl", "type: flat-file", "directory: out");
    private static final Place FILES = PIPELINE.within("source", "type: files", "directory: in", "key: [POL_NO]");
    private static final List<Place> PLACES = List.of(
            FILE,
            PIPELINE,
            PIPELINES.within("main"),
            PIPELINES.within("main", TARGETS),
            PIPELINE.within("source", "type: files", "directory: in"),
            FILES.within("format", "type: copybook", "file: segments.cpy", "encoding: IBM037"),
            TARGETS_BY_NAME,
            DATABASE_TARGET,
            DATABASE_TARGET.within("steps"),
            TARGETS_BY_NAME.within("crm", "type: queue", "queue: CRM"),
            FLAT_FILE,
            FLAT_FILE.within("format", "type: datastage"));

    /** A key of the config, with the lines that stand under it unless the sample has their keys. */
    private record Place(@Nullable Place parent, String key, List<String> usual) {
        Place within(String inner, String... lines) {
            return new Place(this, inner, List.of(lines));
        }

        String holding(String text) {
            List<String> keys = found(KEY, text);
            String whole = text
                    + usual.stream()
                            .filter(line -> !keys.containsAll(found(KEY, line)))
                            .map(line -> line + "\n")
                            .collect(Collectors.joining());
            return parent == null ? whole : parent.holding(key + ":\n" + whole.indent(2));
        }
    }

    /** A block whose lines all have the same key shows choices, and each is a sample. */
    static List<Sample> of(String block) {
        List<String> keys = found(KEY, block);
        return keys.size() == block.lines().count() && Set.copyOf(keys).size() == 1
                ? block.lines().map(line -> new Sample(line + "\n")).toList()
                : List.of(new Sample(block));
    }

    /** What the reader says of it in the likeliest places; nothing if it takes it in one. */
    List<String> refusals(Path directory) throws IOException {
        Map<String, String> environment = new HashMap<>();
        found(VARIABLE, yaml).forEach(name -> environment.put(name, "https://made-up.example.com"));
        for (String secret : found(SECRET_FILE, yaml)) {
            Files.createDirectories(directory.resolve(secret).getParent());
            Files.writeString(directory.resolve(secret), "a-value-of-some-length");
        }
        List<String> refusals = new ArrayList<>();
        for (Place place : PLACES) {
            String config = connected(place.holding(yaml));
            for (String name : found(NAMED_FILE, config)) {
                // Any stylesheet or schema will do, but a copybook must have the sample's fields.
                String standIn = name.endsWith(".cpy") ? name : "any" + name.substring(name.lastIndexOf('.'));
                try (InputStream content = requireNonNull(Sample.class.getResourceAsStream(standIn), standIn)) {
                    Files.copy(content, directory.resolve(name), StandardCopyOption.REPLACE_EXISTING);
                }
            }
            Path file = Files.writeString(directory.resolve("millrace.yaml"), config);
            try {
                ConfigFile.read(file, () -> Files.newInputStream(file), environment, PLUGINS, Sample::bean);
                return List.of();
            } catch (ProblemException e) {
                refusals.add(e.getMessage().replace(directory + "/", ""));
            }
        }
        return refusals.stream()
                .sorted(Comparator.comparing(
                        refusal -> found(WRONG_PLACE, refusal).size()))
                .limit(3)
                .toList();
    }

    private static Map<String, String> bean(String name) {
        return name.endsWith("Factory")
                ? Map.of("type", "artemis", "url", "tcp://mq:61616")
                : Map.of("type", "database", "url", "jdbc:postgresql://db/" + name);
    }

    private static String connected(String config) {
        Matcher section = Pattern.compile("(?m)^connections:\\n((?: .*\\n)*)").matcher(config);
        boolean hasSection = section.find();
        List<String> given = hasSection ? found(Pattern.compile("(?m)^  ([\\w-]+):"), section.group(1)) : List.of();
        String missing = CONNECTION
                .matcher(config)
                .results()
                .flatMap(use -> Stream.of(
                        Objects.requireNonNullElse(use.group(1), use.group(2)).split(",")))
                .map(name -> name.replaceAll("[\"' ]", "").replace('*', '1'))
                .distinct()
                .filter(name -> !given.contains(name))
                .map(name -> "  " + name + ": " + SERVERS.getOrDefault(name, DATABASE.replace("shop", name)) + "\n")
                .collect(Collectors.joining());
        return hasSection
                ? config.substring(0, section.end()) + missing + config.substring(section.end())
                : config + "connections:\n" + missing;
    }

    private static List<String> found(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }
}
