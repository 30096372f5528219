package io.millrace.jdbc.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.leg.Bookmark;
import java.io.IOException;
import java.io.InputStream;

/** The bookmarks from real servers that lie beside an adapter's tests. */
public final class StoredBookmarks {
    private StoredBookmarks() {}

    public static String position(Class<?> test, int format) throws IOException {
        try (InputStream fixture = test.getResourceAsStream("bookmark." + format + ".json")) {
            return Bookmark.FORMAT
                    .read(new String(fixture.readAllBytes(), UTF_8))
                    .position();
        }
    }
}
