package io.millrace.postgresql.apply;

import io.millrace.jdbc.dialect.Hashing;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.postgresql.Postgres;
import io.millrace.reading.Sums;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Has the server hash rows for less than it would cost to print them. Its hash functions serve indexes, and so take
 * some different values for equal: 1.0 and 1.00, 0 and -0, even 5 and -5. Only those that do not are used; any other
 * value is hashed as text.
 */
final class RowHashes {
    // Without room for every chunk, the server would sort or spill the whole table.
    private static final String SET_UP =
            "SET LOCAL enable_seqscan = on; SET LOCAL enable_indexscan = off; SET LOCAL enable_sort = off";
    // Neighbouring keys share a chunk, whose sum then stays in the processor's cache.
    private static final int RUN_BITS = 6;
    private static final Set<String> WHOLE = Set.of("smallint", "integer", "bigint");
    private static final Set<String> TEXT = Set.of("text", "character varying");
    private static final long GOLDEN = 0x9e3779b97f4a7c15L;

    private RowHashes() {}

    static Hashing of(Statements sql, String encoding, List<TargetColumn> key, List<TargetColumn> columns) {
        String method = Stream.of(key, columns)
                .map(some -> some.stream()
                        .map(column -> TEXT.contains(column.base()) ? "text" : column.declared())
                        .collect(Collectors.joining(", ")))
                .collect(Collectors.joining("; ", Postgres.DIALECT + " in " + encoding + ": ", ""));
        String dealt = key.size() == 1 && WHOLE.contains(key.get(0).base())
                ? "coalesce(hashint8(" + name(sql, key.get(0)) + "::int8 >> " + RUN_BITS + "), 0)"
                : "(" + joined(sql, key) + ")";
        // Without the last hash, two rows could swap a value unnoticed.
        return new Hashing(
                method,
                SET_UP,
                "(" + dealt + " & " + (Sums.CHUNKS - 1) + ")::int4",
                "(sum(hashint4extended(1, " + joined(sql, columns) + ")) % " + Long.MAX_VALUE + ")::int8");
    }

    private static String joined(Statements sql, List<TargetColumn> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(place -> "coalesce(" + hash(sql, columns.get(place), ((place + 1) * GOLDEN) >>> 2) + ", 0)")
                .collect(Collectors.joining(" # "));
    }

    /** Each column has its own seed, so that values cannot swap columns unnoticed. NULL gives NULL. */
    private static String hash(Statements sql, TargetColumn column, long seed) {
        String name = name(sql, column);
        return switch (column.base()) {
            case "smallint", "integer" -> "hashint4extended(%s::int4, %s)".formatted(name, seed);
            case "boolean" -> "hashint4extended(%s::bool::int4, %s)".formatted(name, seed);
            // The function folds the two halves into one.
            case "bigint" -> "hashint8extended(%1$s::int8, %2$s + (%1$s::int8 >> 32))".formatted(name, seed);
            case "uuid" -> "uuid_hash_extended(%s::uuid, %s)".formatted(name, seed);
            case "timestamp without time zone", "timestamp with time zone" ->
                "timestamp_hash_extended(%s::timestamp, %s)".formatted(name, seed);
            case "date" ->
                ("hashint4extended(CASE WHEN isfinite(%1$s::date) THEN %1$s::date - date '2000-01-01'"
                                + " ELSE (%1$s::date > date '2000-01-01')::int4 - 2147483647 END, %2$s)")
                        .formatted(name, seed);
            default -> "hashtextextended((%s) COLLATE \"C\", %s)".formatted(text(name, column), seed);
        };
    }

    private static String text(String name, TargetColumn column) {
        // A column of fixed length pads all its values alike.
        boolean casts = TEXT.contains(column.base())
                || column.base().equals("numeric")
                || (column.base().equals("bpchar") && column.type().precision() != null);
        return casts ? name + "::text" : new PostgresCodec(column, column.type()).select(name);
    }

    private static String name(Statements sql, TargetColumn column) {
        return "t." + sql.identifier(column.name());
    }
}
