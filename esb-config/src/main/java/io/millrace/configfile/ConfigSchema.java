package io.millrace.configfile;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.millrace.config.SourceType;
import io.millrace.configfile.binding.Schemas;
import java.util.List;
import java.util.function.Function;

/** The JSON Schema of the config file, from which editors complete and check it. */
public final class ConfigSchema {
    private ConfigSchema() {}

    public static String json() {
        return json(Plugins.installed());
    }

    public static String json(Plugins plugins) {
        Schemas schemas = new Schemas();
        ObjectNode steps = schemas.listOf(
                "steps",
                plugins.steps().stream()
                        .map(type -> schemas.object(type.settings(), Layout.StepKeys.class))
                        .toList());
        ObjectNode pipeline = schemas.object(Layout.PipelineKeys.class, OperationsReader.JobKeys.class);
        for (ObjectNode source : List.of(
                property(pipeline, "source"),
                named(property(pipeline, "sources")).putObject("additionalProperties"))) {
            variants(source, plugins.sources(), type -> sourceVariant(schemas, type));
        }
        variants(named(property(pipeline, "targets")).putObject("additionalProperties"), plugins.targets(), type -> {
            ObjectNode target = schemas.variant(
                    type.name(), type.settings(), Layout.TargetKeys.class, OperationsReader.JobKeys.class);
            // A type that needs no key is a choice between its bare name and the object.
            property(target.has("anyOf") ? (ObjectNode) target.path("anyOf").path(1) : target, "steps")
                    .setAll(steps);
            return target;
        });
        property(pipeline, "steps").setAll(steps);

        ObjectNode top = schemas.object(Layout.Top.class);
        variants(
                property(top, "connections").putObject("additionalProperties"),
                plugins.connections(),
                type -> schemas.untypedVariant(type.name(), type.settings()));
        variants(
                property(top, "broker"),
                plugins.brokers(),
                type -> type.name().equals(Layout.DEFAULT_BROKER)
                        ? schemas.untypedVariant(type.name(), type.settings())
                        : schemas.variant(type.name(), type.settings()));
        for (ObjectNode choice : List.of(
                property(top, "connections").withObjectProperty("additionalProperties"), property(top, "broker"))) {
            choice.withArrayProperty("anyOf").add(schemas.object(BeanEntries.Keys.class));
        }
        named(property(top, "alerts")).set("additionalProperties", schemas.object(OperationsReader.AlertKeys.class));
        named(property(top, "pipelines"))
                .putObject("additionalProperties")
                .putArray("anyOf")
                .add(pipeline)
                .add(schemas.object(TwoWayEntry.class));
        top.putObject("patternProperties").putObject("^" + Layout.EXTENSION);
        return schemas.document("Millrace config", top);
    }

    private static ObjectNode sourceVariant(Schemas schemas, SourceType<?> type) {
        ObjectNode variant = schemas.variant(type.name(), type.settings(), Layout.SourceKeys.class);
        // 'connections' may stand in its place.
        if (variant.get("required") instanceof ArrayNode required) {
            required.removeIf(key -> key.asText().equals(SourceEntries.CONNECTION));
        }
        return variant;
    }

    private static ObjectNode property(ObjectNode object, String key) {
        return object.withObjectProperty("properties").withObjectProperty(key);
    }

    private static ObjectNode named(ObjectNode map) {
        map.putObject("propertyNames").put("pattern", Names.PATTERN);
        return map;
    }

    private static <P> void variants(ObjectNode into, List<P> plugins, Function<P, ObjectNode> schema) {
        ArrayNode choices = into.putArray("anyOf");
        plugins.forEach(plugin -> choices.add(schema.apply(plugin)));
    }
}
