package io.millrace.salesforce.source;

import static java.util.Objects.requireNonNull;

import io.millrace.leg.Ids;
import io.millrace.leg.LoadRequest;
import io.millrace.leg.SourceReport;
import io.millrace.leg.Start;
import io.millrace.model.Audience;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.LoadScope;
import io.millrace.model.Reason;
import io.millrace.model.Reshape;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads every subject in turn, and begins and ends their loads. */
final class Followers {
    private static final Logger LOG = LoggerFactory.getLogger(Followers.class);
    // No event tells of a polled object's new field, or that an object's events were turned off.
    private static final Duration SURVEY_INTERVAL = Duration.ofHours(1);

    private final Reading reading;
    private final Start start;
    private final Map<String, Follower> followers = new TreeMap<>();
    private final List<Follower> turns = new ArrayList<>();
    private Instant surveyed;

    /** Adds the marks that the start calls for. */
    Followers(Reading reading, Start start, List<Subject> subjects, @Nullable Places stored, Gathering out) {
        this.reading = reading;
        this.start = start;
        this.surveyed = reading.now();
        for (Subject subject : subjects) {
            Places.Place place = stored == null ? null : stored.places().get(subject.name());
            Follower follower = new Follower(reading, subject, place);
            followers.put(subject.name(), follower);
            turns.add(follower);
            if (stored != null && place == null) {
                load(follower, Reason.INITIAL, start.loadAudience(), out);
            } else if (place != null && !place.shape().equals(subject.fingerprint())) {
                reload(follower, place, out);
            }
        }
        for (LoadRequest request : start.loads()) {
            List<Follower> asked = turns.stream()
                    .filter(follower -> follower.subject().loadable()
                            && request.includes(follower.subject().table().name()))
                    .toList();
            List<LoadScope> scopes = new ArrayList<>();
            for (Follower follower : asked) {
                // An object that is loading already may be wanted whole.
                Optional<LoadScope> scope = LoadScope.of(
                                follower.subject().table().name(), request.scopes())
                        .filter(wanted -> wanted.condition() != null
                                && follower.loadingFor().nobody());
                follower.load(request.audience(), scope.orElse(null));
                scope.ifPresent(scopes::add);
            }
            out.add(new LoadBegin(
                    request.id(),
                    request.reason(),
                    asked.stream().map(follower -> follower.subject().table()).toList(),
                    request.audience(),
                    scopes));
        }
        if (stored == null) {
            turns.forEach(follower -> out.add(new Reshape(follower.subject().table(), Audience.EVERYONE)));
        }
    }

    void read(Gathering out) {
        if (surveyed.plus(SURVEY_INTERVAL).isBefore(reading.now())) {
            survey(out);
        }
        Collections.rotate(turns, 1);
        for (Follower follower : turns) {
            switch (out.room() == 0 ? Feed.Need.NOTHING : follower.read(out)) {
                case SURVEY -> survey(out);
                case LOAD -> {
                    LOG.info(
                            "Salesforce changed more of {} than it lists: loading it again",
                            follower.subject().name());
                    load(follower, Reason.REFRESH, start.targets(), out);
                }
                case NEW_START -> expired(follower, out);
                case NOTHING -> {}
            }
        }
        if (turns.stream().allMatch(Follower::settled)) {
            endLoads(out);
        }
    }

    Places places() {
        Map<String, Places.Place> places = new TreeMap<>();
        followers.forEach((name, follower) -> places.put(name, follower.place()));
        return new Places(reading.org().id(), places);
    }

    /** The earliest instant if it is unknown. */
    Instant caughtUpTo() {
        return turns.stream()
                .map(Follower::caughtUpTo)
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    SourceReport report() {
        return new SourceReport(
                List.of(),
                followers.values().stream()
                        .flatMap(follower -> follower.progress().stream())
                        .toList());
    }

    void rest() {
        turns.forEach(Follower::rest);
    }

    /** A new field may have a value in every record, with no event, so a new shape is loaded. */
    private void survey(Gathering out) {
        surveyed = reading.now();
        for (Subject subject : new Survey(reading.org(), reading.bus(), reading.capture()).subjects()) {
            Follower follower = requireNonNull(followers.get(subject.name()));
            if (!subject.fingerprint().equals(follower.subject().fingerprint())) {
                LOG.info("The fields or the capture of {} have changed", subject.name());
                Places.Place former = follower.place();
                follower.become(subject);
                reload(follower, former, out);
            }
        }
    }

    /** A new way of capture starts from the present, so every target would miss what the old one had yet to read. */
    private void reload(Follower follower, Places.Place former, Gathering out) {
        boolean sameWay = (former.window() != null) == (follower.subject().method() == Subject.Method.POLLING);
        load(follower, Reason.REFRESH, sameWay ? start.loadAudience() : start.targets(), out);
    }

    private void expired(Follower follower, Gathering out) {
        Subject subject = follower.subject();
        if (!subject.loadable()
                || reading.capture().settings().onExpired() == SalesforceSourceSettings.OnExpired.STOP) {
            throw Problem.lasting(
                            "position-gone",
                            "Salesforce no longer keeps the changes of " + subject.name()
                                    + " from where Millrace left off"
                                    + "\nIt keeps events for 72 hours, and deleted records for 15 days at most.",
                            subject.loadable()
                                    ? "Reload with 'millrace refresh'. 'on-expired: refresh' does that unasked."
                                    : "Go on from the present with 'millrace refresh'. The events between are lost.")
                    .exception();
        }
        LOG.info("Salesforce no longer keeps the changes of {} to resume from: loading it again", subject.name());
        follower.startAnew();
        load(follower, Reason.REFRESH, start.targets(), out);
    }

    private void load(Follower follower, Reason reason, Audience wanting, Gathering out) {
        Table table = follower.subject().table();
        Audience all = follower.subject().loadable() ? follower.load(wanting, null) : Audience.of();
        if (!all.nobody()) {
            out.add(new LoadBegin(Ids.next(), reason, List.of(table), all));
        }
        out.add(new Reshape(table, Audience.EVERYONE));
    }

    /** Gives each target one mark, with the tables that it was loading. */
    private void endLoads(Gathering out) {
        Audience loading = turns.stream().map(Follower::loadingFor).reduce(Audience.of(), Audience::and);
        if (loading.everyone()) {
            out.add(new LoadEnd(loadingTables(audience -> !audience.nobody()), loading));
        }
        loading.targets().stream()
                .collect(Collectors.groupingBy(target -> loadingTables(audience -> audience.includes(target))))
                .forEach((tables, targets) -> out.add(new LoadEnd(tables, Audience.of(targets))));
        turns.forEach(Follower::endLoad);
    }

    private List<TableName> loadingTables(Predicate<Audience> wanted) {
        return followers.values().stream()
                .filter(follower -> wanted.test(follower.loadingFor()))
                .map(follower -> follower.subject().table().name())
                .toList();
    }
}
