package io.millrace.postgresql.local;

import io.millrace.jdbc.local.HostedDatabase;

/** A database of one test. */
public record TestDatabase(LocalPostgres server, String name) implements HostedDatabase {}
