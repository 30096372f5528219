package io.millrace.camel.target;

import io.millrace.config.Surroundings;
import io.millrace.config.TargetRole;
import io.millrace.expressions.Template;
import io.millrace.messages.body.Composer;
import io.millrace.messages.body.HeaderTemplates;
import io.millrace.messages.settings.MessageSettings;
import io.millrace.messages.settings.RouteSettings;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The keys of a target that makes an exchange of each message. */
public interface ExchangeSettings extends MessageSettings {
    String HEADERS = "Headers for the exchange, whose values may hold expressions in braces.";
    String REFUSALS = "The exceptions, by class name, that mean a change will never be taken. Any other is retried.";

    Map<String, Template> headers();

    List<String> refusals();

    @Override
    default List<RouteSettings> routes() {
        return List.of();
    }

    @Override
    default Stream<Template> templates(int route) {
        return headers().values().stream();
    }

    /** Throws if the keys do not go together. */
    default void refuseConflicts(Surroundings surroundings) {
        Composer.refuseConflicts(this, surroundings);
        HeaderTemplates.requireOneChange("headers", headers().values(), per(), surroundings);
    }

    /** What keeps bodies or headers from being made for these tables. */
    default List<Problem> check(TargetRole role, List<Table> tables) {
        HeaderTemplates templates = new HeaderTemplates(headers(), role);
        return Composer.check(this, role, tables, (table, route) -> templates.requireFit(table));
    }
}
