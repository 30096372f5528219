package io.millrace.jdbc.dialect;

/**
 * SQL by which a server hashes the rows of the table {@code t}.
 *
 * @param method see {@link io.millrace.reading.Chunks#method}
 * @param setUp a statement that suits the open transaction to a pass over the table
 * @param chunk a row's chunk, from 0 and below {@link io.millrace.reading.Sums#CHUNKS}
 * @param sum an aggregate of the rows' hashes, which fits 64 bits
 */
public record Hashing(String method, String setUp, String chunk, String sum) {}
