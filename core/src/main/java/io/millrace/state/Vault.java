package io.millrace.state;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;

/**
 * Named runs of bytes that one process has to itself. Once another has claimed them, every call that would change
 * them fails with a passing problem. An instance serves one connection's life, and one thread at a time calls it.
 */
public interface Vault extends AutoCloseable {
    /** Each item's length. */
    Map<String, Long> sizes();

    void read(String item, OutputStream into) throws IOException;

    /** Adds to the item's end, and makes the item if it is missing. */
    void append(String item, InputStream bytes) throws IOException;

    void delete(String item);

    /** Makes the changes durable together. It is to follow them at once, since a transaction is open meanwhile. */
    void commit();

    /** Forgets what is not committed, and lets others claim the vault. Does not throw. */
    @Override
    void close();
}
