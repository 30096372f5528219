package io.millrace.config;

import org.jspecify.annotations.Nullable;

/** What a source of files may take in one run. Any thread may call. */
public interface FileQuota {
    /** Counts anew. At either limit the source takes no further file, and says that it has caught up. Null is none. */
    void allow(@Nullable Long files, @Nullable Long rows);
}
