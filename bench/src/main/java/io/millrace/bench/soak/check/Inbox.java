package io.millrace.bench.soak.check;

import io.millrace.bench.soak.source.Event;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** Where a target's changes of one table arrive. */
public interface Inbox {
    /** Those that came since the last call, in order. */
    List<Event> take() throws SQLException, IOException;
}
