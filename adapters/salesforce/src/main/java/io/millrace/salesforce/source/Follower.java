package io.millrace.salesforce.source;

import io.millrace.leg.SourceReport;
import io.millrace.model.Audience;
import io.millrace.model.LoadScope;
import io.millrace.salesforce.rest.Description;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One subject's feed and load. A bulk query has no place among the events, so the feed rests while it is read. The
 * changes since the query began are then laid over its rows, and leave each field at its newest value.
 */
final class Follower {
    private final Reading reading;
    private Subject subject;
    private String shape;
    private Feed feed;
    private @Nullable BulkLoad load;
    private Instant rowsRead;

    Follower(Reading reading, Subject subject, Places.@Nullable Place stored) {
        this.reading = reading;
        this.subject = subject;
        this.shape = subject.fingerprint();
        this.feed = feed(reading, subject, stored);
        this.rowsRead = reading.now();
        if (stored != null && stored.load() != null) {
            load = new BulkLoad(reading.org(), subject, reading.capture().clock(), stored.load());
        }
    }

    Subject subject() {
        return subject;
    }

    Places.Place place() {
        return feed.place(shape, load == null ? null : load.state());
    }

    /** Takes up a new shape, or a new way of capture. The caller then loads it. */
    void become(Subject changed) {
        feed.rest();
        feed = feed(reading, changed, place());
        subject = changed;
        shape = changed.fingerprint();
    }

    /** Gives up the position. The caller then loads it. */
    void startAnew() {
        feed.rest();
        // Any reply brings the org's time up to date.
        Description.of(reading.org(), subject.name());
        feed = feed(reading, subject, null);
    }

    /** Starts the load over, for those who were getting it and for more. Returns them all. */
    Audience load(Audience wanting, @Nullable LoadScope scope) {
        Audience all = wanting.and(loadingFor());
        load = all.nobody()
                ? null
                : new BulkLoad(reading.org(), subject, reading.capture().clock(), Places.Load.begun(all, scope));
        return all;
    }

    Audience loadingFor() {
        return load == null ? Audience.of() : load.state().audience();
    }

    Optional<SourceReport.TableLoad> progress() {
        return Optional.ofNullable(load).map(BulkLoad::progress);
    }

    /** Whether no row of a load is still to come, and none is newer than the changes read. */
    boolean settled() {
        return load == null || (load.state().read() && !feed.caughtUpTo().isBefore(rowsRead));
    }

    void endLoad() {
        load = null;
    }

    Instant caughtUpTo() {
        return load == null ? feed.caughtUpTo() : Instant.MIN;
    }

    Feed.Need read(Gathering out) {
        if (load == null || load.state().read() || !feed.begun()) {
            return feed.read(out);
        }
        feed.rest();
        load.read(out);
        rowsRead = reading.now();
        return Feed.Need.NOTHING;
    }

    void rest() {
        feed.rest();
    }

    private static Feed feed(Reading reading, Subject subject, Places.@Nullable Place stored) {
        return subject.method() == Subject.Method.POLLING
                ? new PollFeed(reading, subject, stored == null ? null : stored.window())
                : new EventFeed(reading, subject, stored == null ? null : stored.replay());
    }
}
