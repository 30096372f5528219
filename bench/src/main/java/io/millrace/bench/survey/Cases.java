package io.millrace.bench.survey;

import io.millrace.bench.survey.Inlet.Sees;
import io.millrace.jdbc.local.ScratchDatabase;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Every source, format, step and target that no other row times. */
final class Cases {
    static final String PLAIN = "plain";

    private static final String KEY = "a key for the benchmark";
    private static final String HOUSEHOLDS =
            "SELECT " + Exports.COLUMNS + ", min(ticket) OVER (PARTITION BY %s) FROM %s";

    private Cases() {}

    static Stream<Case> sources() {
        return Stream.of(
                new Case("trigger", Inlet.table("trigger", Sees.CHANGES), Outlet.MIRROR),
                new Case("timestamp", Inlet.table("timestamp, column: changed", Sees.CHANGED_ROWS), Outlet.MIRROR),
                new Case("outbox", Inlet.outbox(), Outlet.MIRROR),
                new Case("compare", Inlet.table("compare", Sees.CHANGED_ROWS), Outlet.MIRROR),
                new Case("copy", Inlet.table("copy", Sees.ROWS), Outlet.MIRROR),
                new Case("json", Inlet.file("json", Exports::json), Outlet.typed()),
                new Case("xml", Inlet.file("xml", Exports::xml), Outlet.typed()),
                new Case("fixed-width", Inlet.file(Exports.FIXED_WIDTH, Exports::fixedWidth), Outlet.typed()),
                new Case("xlsx", Inlet.file("xlsx", Exports::xlsx), Outlet.typed()),
                new Case("copybook", Inlet.file(Exports.COPYBOOK, Exports::copybook), Outlet.MIRROR));
    }

    static Stream<Case> targets(Callable<ScratchDatabase> mySql) {
        return Stream.of(
                new Case(PLAIN, Inlet.LOG, Outlet.MIRROR),
                new Case("to-mysql", Inlet.LOG, Outlet.server(mySql)),
                new Case("to-sqlite", Inlet.LOG, Outlet.databaseFile("sqlite")),
                new Case("to-duckdb", Inlet.LOG, Outlet.databaseFile("duckdb")),
                new Case(
                        "to-datastage",
                        Inlet.LOG,
                        Outlet.files(
                                "datastage",
                                "time, transaction, operation, who, old1, old2, old3, old4, old5, old6, old7, old8, old9, old10",
                                "FORMAT csv")),
                new Case(
                        "to-csv", Inlet.LOG, Outlet.files("csv", "operation, transaction, time", "FORMAT csv, HEADER")),
                new Case(
                        "to-sif",
                        Inlet.LOG,
                        Outlet.files(
                                "{type: sif, records: {visits: {type: V, subtype: V, fields: [\"{operation}\", "
                                        + Exports.COLUMNS + "]}}}",
                                "kind, subkind, operation",
                                "DELIMITER '|', NULL ''")));
    }

    /** These have a goal: half the speed of {@link #PLAIN}. */
    static Stream<Case> steps() {
        return Stream.of(
                step(
                        "mask",
                        "{mask: {guest: hash, phone: {keep-last: 4}, note: erase}, key: " + KEY + "}",
                        "shop, ticket, encode(hmac(guest, '" + KEY
                                + "', 'sha256'), 'hex'), lpad(right(phone, 4), length(phone), '*'), zip, amount, day, changed, paid, NULL"),
                step(
                        "cleanse",
                        "{cleanse: {guest: [squeeze, unaccent, lower], phone: digits, zip: {replace: '^0+(\\d)', with: $1}}}",
                        "shop, ticket, lower(translate(replace(guest, '  ', ' '), 'üéëíçñ', 'ueeicn')), regexp_replace(phone, '\\D', '', 'g'), zip::int, amount, day, changed, paid, note"),
                step(
                        "reshape",
                        "{columns: {drop: [note]}}, {rename: {guest: name}}, {cast: {zip: int32}}, {default: {phone: none}}",
                        "shop, ticket, guest, coalesce(phone, 'none'), zip::int, amount, day, changed, paid"),
                dedupe("dedupe", "exact", "guest"),
                dedupe("dedupe-similar", "{similar: 0.85}", "lower(right(guest, 12))"),
                new Case("net-change", Inlet.LOG, Outlet.steps("{net-change: {window: run}}")),
                new Case("complete", Inlet.LOG, Outlet.steps("{complete: {from: target}}")),
                new Case("flip", Inlet.LOG, Outlet.postgres("flip: {every: 1h}, ")));
    }

    private static Case step(String name, String steps, String columns) {
        return new Case(
                name, Inlet.LOG, Outlet.steps(steps), "TABLE kept.visits", "SELECT " + columns + " FROM visits");
    }

    /** @param person what the rows of one person have in common */
    private static Case dedupe(String name, String match, String person) {
        return new Case(
                name,
                Inlet.LOG,
                Outlet.steps("{dedupe: {match: {zip: exact, guest: " + match + "}, into: household}}"),
                HOUSEHOLDS.formatted("household", "kept.visits"),
                HOUSEHOLDS.formatted("zip || " + person, "visits"));
    }
}
