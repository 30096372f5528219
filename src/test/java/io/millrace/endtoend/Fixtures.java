package io.millrace.endtoend;

import java.nio.file.Path;

/** Where the stored forms of every release are kept. See docs/development.md. */
final class Fixtures {
    static final Path DIRECTORY = Path.of(System.getProperty("millrace.root"), "src/test/resources/stored");

    /** Whether to write those that today's code has none of. */
    static final boolean ADDING = Boolean.getBoolean("millrace.add-fixtures");

    private Fixtures() {}
}
