package io.millrace.camel.route;

import io.millrace.config.TargetRole;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Sink;
import io.millrace.leg.Source;
import io.millrace.messages.body.Cutter;
import io.millrace.messages.body.Draft;
import io.millrace.messages.dispatch.Courier;
import io.millrace.messages.dispatch.Dispatcher;
import io.millrace.messages.dispatch.Outcome;
import io.millrace.messages.settings.Per;
import io.millrace.model.Entry;
import io.millrace.parking.Parker;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.xml.Packer;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a batch's exchanges through the route inside the application's transaction, which also moves the bookmark. */
final class TransactedSink implements Sink, Parker {
    private final String leg;
    private final Per per;
    private final BookmarkStore store;
    private final Courier courier;
    private final Cutter<RuntimeException> cutter;
    private long version;

    TransactedSink(RouteTargetSettings settings, TargetRole role, BookmarkStore store, Courier courier) {
        this.leg = role.pipeline() + "/" + role.target();
        this.per = settings.per();
        this.store = store;
        this.courier = courier;
        this.cutter =
                new Cutter<>(settings, role, Dispatcher.BATCH_BYTES, Packer.UNNUMBERED, (draft, packed) -> send(draft));
    }

    @Override
    public Optional<Bookmark> open() {
        Optional<BookmarkStore.Stored> stored = inStore(() -> store.read(leg));
        version = stored.map(BookmarkStore.Stored::version).orElse(0L);
        return stored.map(found -> Bookmark.FORMAT.read(found.text()));
    }

    @Override
    public void commit(List<Entry> entries, Bookmark bookmark, @Nullable Instant caughtUpTo) {
        BookmarkStore.Stored next = new BookmarkStore.Stored(version + 1, Bookmark.FORMAT.write(bookmark));
        version = inStore(() -> {
            store.commit(leg, next, () -> cutter.cut(entries));
            return next.version();
        });
    }

    @Override
    public boolean deliversAtOnce() {
        return true;
    }

    @Override
    public int maxChanges() {
        return Source.BATCH_CHANGES;
    }

    @Override
    public void close() {
        courier.close();
    }

    // An exchange is never tried again by itself, since the transaction may hold part of its work.
    private void send(Draft draft) {
        if (per == Per.CHANGE && draft.first().isEmpty()) {
            return;
        }
        Outcome outcome;
        try {
            outcome = courier.prepare(draft).get();
        } catch (ProblemException e) {
            throw e.problem().at(draft.describe()).exception(e);
        }
        if (outcome instanceof Outcome.Busy busy) {
            throw busy.problem().at(draft.describe()).exception();
        }
        if (outcome instanceof Outcome.Refused refused) {
            throw Problem.lasting(
                            refused.problem().code(),
                            refused.problem().cause(),
                            "Have the route accept it, and run 'millrace resume'. A route that keeps the bookmark cannot park.")
                    .at(draft.describe())
                    .exception();
        }
    }

    private <T> T inStore(Supplier<T> work) {
        try {
            return work.get();
        } catch (ProblemException e) {
            throw e;
        } catch (RuntimeException e) {
            throw Problem.passing(
                            "bookmark-store",
                            "the application could not read or commit the route's bookmark\n" + RouteConsumer.origin(e),
                            "Nothing, if its database is only down: Millrace keeps trying. Otherwise see that the bookmark's table is there, and that the route fails when a statement does.")
                    .exception(e);
        }
    }
}
