package io.millrace.salesforce.source;

import io.millrace.config.SourceDefinition;
import io.millrace.leg.Source;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.salesforce.events.EventBus;
import io.millrace.salesforce.rest.Org;
import io.millrace.salesforce.rest.OrgAccess;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** A configured {@code salesforce} source. It makes nothing in the org. */
record SalesforceCapture(
        OrgAccess access, SalesforceSourceSettings settings, Supplier<Map<String, Set<String>>> loops, Clock clock)
        implements SourceDefinition {
    @Override
    public Source source() {
        return new SalesforceSource(this);
    }

    /** An event may tell of what a load has already shown. */
    @Override
    public boolean exact() {
        return false;
    }

    @Override
    public boolean canLoad() {
        return !settings.objects().isEmpty();
    }

    @Override
    public List<Table> tables() {
        return subjects().stream().map(Subject::table).toList();
    }

    @Override
    public List<Problem> check() {
        try {
            subjects();
            return List.of();
        } catch (ProblemException e) {
            return e.problems();
        }
    }

    @Override
    public Function<TableName, List<Problem>> checkOldRows() {
        return table -> settings.objects().isEmpty()
                ? List.of()
                : List.of(Problem.lasting(
                        "no-old-rows",
                        "Salesforce does not tell a record's old values",
                        "Use a mode or step that needs none."));
    }

    @Override
    public List<String> plan() {
        return subjects().stream()
                .map(subject -> subject.method() == Subject.Method.POLLING
                        ? "Poll " + subject.name() + " by SystemModstamp"
                        : "Subscribe to " + subject.topic())
                .toList();
    }

    @Override
    public String describe() {
        return access.describe();
    }

    @Override
    public List<String> remove() {
        return List.of();
    }

    Echoes echoes() {
        return new Echoes(settings.ownWrites(), loops.get());
    }

    private List<Subject> subjects() {
        try (Org org = access.connect();
                EventBus bus = new EventBus(org, access.connection().pubsub())) {
            return new Survey(org, bus, this).subjects();
        }
    }
}
