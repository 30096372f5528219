package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.compare.TableResult;
import io.millrace.mysql.local.Flavor;
import io.millrace.mysql.local.LocalDatabase;
import io.millrace.mysql.local.SharedMySql;
import io.millrace.postgresql.local.SharedPostgres;
import io.millrace.postgresql.local.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {
    private static final String SOURCE = "source: {type: log, connection: shop, tables: [\"public.*\"]}\n";
    private static final String MIRROR = SOURCE + "targets: {dw: {type: database, connection: dw, via: direct}}";
    // It tells at each look how far it has read, where a log would be waited for until its heartbeat.
    private static final String POLLED =
            "source: {type: trigger, connection: shop, tables: [\"public.*\"], poll: 20ms}\n";

    private TestDatabase shop;
    private TestDatabase dw;

    @TempDir
    Path directory;

    @BeforeEach
    void makeDatabases() throws SQLException {
        shop = SharedPostgres.freshDatabase();
        dw = SharedPostgres.freshDatabase();
    }

    private Hosted hosted(String pipeline) throws IOException {
        return new Hosted(directory, Map.of("shop", shop, "dw", dw), "", pipeline);
    }

    @Test
    void findsAndRepairsOnlyTheWrongRowsWhileOthersNeverRest() throws Exception {
        shop.execute(
                "CREATE TABLE orders (id bigint PRIMARY KEY, n int, note text, scan text)",
                "ALTER TABLE orders ALTER scan SET STORAGE EXTERNAL",
                "INSERT INTO orders SELECT i, 0, 'note ' || i, CASE WHEN i < 4 THEN repeat('x', 9000) END FROM generate_series(1, 5000) i");
        try (Hosted hosted = hosted(SOURCE + "targets: {dw: {type: database, connection: dw}}")) {
            hosted.start();
            hosted.keepWriting(
                    shop,
                    "UPDATE orders SET n = n + 1 WHERE id IN (1, 2)",
                    "UPDATE orders SET n = 1 - n WHERE id = 3",
                    "INSERT INTO orders VALUES (6000, 0)",
                    "UPDATE orders SET id = 6001 WHERE id = 6000",
                    "DELETE FROM orders WHERE id = 6001; SELECT pg_sleep(0.002)");

            // The stream leaves the large value out, and so never mends the busy row.
            dw.execute(
                    "UPDATE orders SET scan = 'lost' WHERE id = 2",
                    "UPDATE orders SET note = NULL, n = 7 WHERE id = 100",
                    "DELETE FROM orders WHERE id = 200",
                    "INSERT INTO orders VALUES (-5, 0)");
            String versions =
                    "SELECT id, xmin FROM orders WHERE id BETWEEN 4 AND 5000 AND id NOT IN (100, 200) ORDER BY id";
            List<String> untouched = dw.rows(versions);

            assertThat(hosted.results(true)).singleElement().satisfies(result -> {
                assertThat(Hosted.line(result))
                        .isEqualTo(
                                "orders repaired; changed [2] [scan]; extra [-5]; changed [100] [n, note]; missing [200]");
                assertThat(result.notes()).isEmpty();
            });
            assertThat(hosted.notes()).isEmpty();
            assertThat(dw.rows(versions)).isEqualTo(untouched);
            String cold = "SELECT id, note, length(scan) FROM orders WHERE id < 6000 ORDER BY id";
            assertThat(dw.rows(cold)).isEqualTo(shop.rows(cold));

            dw.execute(
                    "UPDATE orders SET note = 'wrong' WHERE id IN (10, 4000)",
                    "INSERT INTO orders VALUES (-6, 0), (7000, 0)");
            hosted.refresh("row.id < 50");
            assertThat(dw.rows("SELECT id FROM orders WHERE note = 'wrong' OR id IN (-6, 7000) ORDER BY id"))
                    .containsExactly("4000", "7000");
        }
    }

    @Test
    void tellsApartWhatTheServersHashFunctionsTakeForEqual() throws Exception {
        String[] tables = {
            "CREATE TABLE kinds (id int PRIMARY KEY, d numeric, f float8, b bigint, s text, t text, c char(3), day date,"
                    + " at timestamptz, j json, a int[], i interval, yes boolean, u uuid)",
            "INSERT INTO kinds SELECT n, 1.0, 0, -1, 'x', NULL, 'a', 'infinity', '2027-01-02Z', '{\"a\": 1}', '{1}', '1 day',"
                    + " false, md5('u')::uuid FROM generate_series(1, 20) n",
            "UPDATE kinds SET s = 'y' WHERE id = 15",
            "CREATE TABLE bag (a int, b text); ALTER TABLE bag REPLICA IDENTITY FULL",
            "INSERT INTO bag VALUES (1, 'x'), (1, 'x'), (1, 'x'), (2, NULL)"
        };
        shop.execute(tables);
        dw.execute(tables);
        try (Hosted hosted = hosted(MIRROR)) {
            assertThat(hosted.compare(false)).containsExactly("bag equal", "kinds equal");
            List<String> edits = List.of(
                    "d = 1.00",
                    "d = -1.0",
                    "f = '-0'",
                    "b = 4294967295",
                    "s = 'x '",
                    "s = NULL, t = 'x'",
                    "t = ''",
                    "day = '-infinity'",
                    "at = at + '1 microsecond'",
                    "j = '{\"a\":1}'",
                    "a = '[0:0]={1}'",
                    "i = '24 hours'",
                    "yes = NULL");
            List<String> found = new ArrayList<>();
            // One at a time, as any difference would have the rest of its chunk read.
            for (int id = 1; id <= edits.size(); id++) {
                dw.execute("UPDATE kinds SET " + edits.get(id - 1) + " WHERE id = " + id);
                found.add(hosted.compare(false, "kinds").get(0));
                dw.execute("TRUNCATE kinds", tables[1], tables[2]);
            }
            assertThat(found)
                    .map(line -> line.replace("kinds different; changed ", ""))
                    .containsExactly(
                            "[1] [d]",
                            "[2] [d]",
                            "[3] [f]",
                            "[4] [b]",
                            "[5] [s]",
                            "[6] [s, t]",
                            "[7] [t]",
                            "[8] [day]",
                            "[9] [at]",
                            "[10] [j]",
                            "[11] [a]",
                            "[12] [i]",
                            "[13] [yes]");
            dw.execute(
                    "UPDATE kinds SET s = CASE id WHEN 14 THEN 'y' ELSE 'x' END WHERE id IN (14, 15)",
                    "DELETE FROM bag WHERE ctid IN (SELECT ctid FROM bag WHERE a = 1 LIMIT 2)",
                    "INSERT INTO bag VALUES (2, NULL)");
            List<TableResult> results = hosted.results(false);
            assertThat(results)
                    .map(Hosted::line)
                    .containsExactly(
                            "bag different; missing [1, x]; extra [2, null]",
                            "kinds different; changed [14] [s]; changed [15] [s]");
            assertThat(results.get(0).missing()).isEqualTo(2);
            assertThat(results.get(0).notes()).singleElement().asString().contains("not running");
        }
    }

    @Test
    void comparesThroughStepsAndSaysWhatItLeavesOut() throws Exception {
        shop.execute(
                "CREATE TABLE people (id int PRIMARY KEY, zip text, card text, total numeric(8, 2))",
                "CREATE TABLE secrets (ssn text PRIMARY KEY, name text)",
                "CREATE TABLE events (id int PRIMARY KEY)",
                "INSERT INTO people SELECT i, 'z' || i % 2, '411111111111' || 1000 + i, i FROM generate_series(1, 30) i",
                "INSERT INTO secrets VALUES ('078-05-1120', 'a'), ('219-09-9999', 'b')");
        dw.execute("CREATE TABLE zips (zip text PRIMARY KEY, county text)", "INSERT INTO zips VALUES ('z0', 'Kent')");
        try (Hosted hosted = hosted(POLLED + """
                steps:
                  - {mask: {card: {keep-last: 4}, ssn: hash}, key: sixteen-characters}
                  - {rename: {id: person}, tables: [people]}
                targets:
                  etl: {type: flat-file, directory: out, format: csv}
                  dw:
                    type: database
                    connection: dw
                    steps:
                      - filter: row.total > 10
                      - {derive: {twice: row.total * 2, seen: change.time}, tables: [people]}
                      - {rename: {seen: seen_at}}
                      - lookup: {connection: dw, table: public.zips, with: {zip: row.zip}, columns: [county], missing: nulls}
                      - {filter: {operations: [insert]}, tables: [events]}
                    tables:
                      people: [{name: folk, source-column: origin, rename: {person: no}}, {name: trail, mode: audit}]
                """)) {
            hosted.start();
            List<TableResult> results = hosted.results(false);
            assertThat(results)
                    .map(Hosted::line)
                    .containsExactly(
                            "etl left out", "events left out", "folk equal", "trail left out", "secrets equal");
            assertThat(results.get(2).rows()).isEqualTo(20);
            assertThat(results.get(2).uncompared()).containsExactly("seen_at");

            dw.execute(
                    "UPDATE folk SET county = 'Essex', twice = 1 WHERE no = 12",
                    "INSERT INTO folk (origin, no) SELECT origin, 3 FROM folk LIMIT 1",
                    "INSERT INTO folk (origin, no) VALUES ('another source', 4)",
                    "UPDATE secrets SET name = 'wrong' WHERE name = 'a'");
            String hashed =
                    dw.rows("SELECT ssn FROM secrets WHERE name = 'wrong'").get(0);
            List<String> trail = dw.rows("SELECT count(*) FROM trail WHERE person <> 12");
            results = hosted.results(true, "people", "secrets");
            assertThat(results)
                    .map(Hosted::line)
                    .containsExactly(
                            "etl left out",
                            "trail left out",
                            "folk repaired; extra [3]; changed [12] [twice, county]",
                            "secrets repaired; changed [" + hashed + "] [name]");
            assertThat(results.get(2).notes()).isEmpty();
            assertThat(results.get(3).notes()).containsExactly("the whole table was loaded");
            assertThat(results.toString()).doesNotContain("078-05", "41111");
            assertThat(dw.rows("SELECT no, county FROM folk WHERE no < 13 ORDER BY 1"))
                    .containsExactly("4|null", "11|null", "12|Kent");
            assertThat(dw.rows("SELECT count(*) FROM trail WHERE person <> 12")).isEqualTo(trail);
        }
    }

    @Test
    void refreshesByConditionAndRecordsOnlyTrueDifferencesInHistory() throws Exception {
        shop.execute(
                "CREATE TABLE items (id int PRIMARY KEY, region text, price int)",
                "INSERT INTO items SELECT i, CASE WHEN i <= 5 THEN 'EU' ELSE 'US' END, i FROM generate_series(1, 10) i");
        try (Hosted hosted = hosted(POLLED + """
                steps: [{rename: {region: area}}]
                targets:
                  dw:
                    type: database
                    connection: dw
                    via: direct
                    tables:
                      items: [{}, {name: soft, mode: soft-delete}, {name: versions, mode: scd2}, {name: previous, mode: scd3}, {name: trail, mode: audit}]
                """)) {
            hosted.start();
            shop.execute("UPDATE items SET price = 40 WHERE id = 4", "DELETE FROM items WHERE id = 5");
            hosted.catchUp();
            List<String> tables = List.of("items", "soft", "versions", "previous", "trail");
            String rest = tables.stream()
                    .map("SELECT t::text FROM %s t WHERE id IN (3, 4, 5, 8)"::formatted)
                    .collect(Collectors.joining(" UNION ALL ", "", " ORDER BY 1"));
            List<String> before = dw.rows(rest);
            for (String table : tables.subList(0, 4)) {
                dw.execute(
                        "UPDATE " + table + " SET price = 0 WHERE id = 1",
                        "UPDATE " + table + " SET area = 'EU' WHERE id = 9",
                        "UPDATE " + table + " SET id = 102 WHERE id = 2");
            }
            dw.execute("UPDATE versions SET price = 0 WHERE id = 6", "UPDATE versions SET id = 107 WHERE id = 7");

            hosted.refresh("row.region == 'EU'");

            assertThat(hosted.compare(true))
                    .containsExactly(
                            "items equal",
                            "soft equal",
                            "previous equal",
                            "trail left out",
                            "versions repaired; changed [6] [price]; missing [7]; extra [107]");
            hosted.refresh(null);
            assertThat(hosted.notes()).isEmpty();
            assertThat(dw.rows(rest)).isEqualTo(before);
            assertThat(
                            dw.rows(
                                    "SELECT id, price, is_current FROM versions WHERE id IN (1, 6, 102, 107) ORDER BY id, surrogate_key"))
                    .containsExactly("1|0|f", "1|1|t", "6|0|f", "6|6|t", "102|2|f", "107|7|f");
            assertThat(dw.rows("SELECT count(*) FROM trail")).containsExactly("12");
            assertThat(dw.rows("SELECT id FROM soft WHERE is_deleted ORDER BY 1"))
                    .containsExactly("5", "102");

            assertThatThrownBy(() -> hosted.refresh("region = 'EU'")).hasMessageContaining("row.region == 'EU'");
            assertThatThrownBy(() -> hosted.refresh("row.area == 'EU'", "items"))
                    .hasMessageContaining("area");
        }
    }

    @Test
    void takesEachDatabasesSpellingAndCollationForTheSameValues() throws Exception {
        LocalDatabase maria = SharedMySql.freshDatabase(Flavor.MARIADB);
        maria.execute(
                "CREATE TABLE things (code varchar(9), part int unsigned, c char(5), d decimal(9, 3), f float, g double,"
                        + " j json, at datetime(3), ts timestamp(2) NULL, t time(1), y year, e enum('a', 'b'), s set('x', 'y'),"
                        + " bits bit(9), flag tinyint(1), big bigint unsigned, raw varbinary(9), PRIMARY KEY (code, part))",
                "INSERT INTO things SELECT ELT(seq, 'a', 'B', 'é!', 'Z_', 'z-'), seq, 'ab', 1.5, 0.1, 1e21, '{\"b\":1.50,\"a\":[]}',"
                        + " '2027-01-02 10:15:30.120', '2027-01-02 10:15:30', '10:15:00.5', 2027, 'b', 'x,y', 257, 2,"
                        + " 18446744073709551615, x'00ff' FROM seq_1_to_5",
                "INSERT INTO things (code, part) VALUES ('nulls', 0)");
        try (Hosted hosted = new Hosted(
                directory, Map.of("maria", maria, "dw", dw), "lite: {url: \"jdbc:sqlite:lite.db\"}", """
                source: {type: log, connection: maria, tables: ["%s.*"]}
                targets:
                  dw: {type: database, connection: dw, schema: public}
                  lite: {type: database, connection: lite}
                """.formatted(
                                maria.name()))) {
            hosted.start();
            assertThat(hosted.compare(false)).containsExactly("things equal", "things equal");

            dw.execute(
                    "UPDATE things SET code = 'A' WHERE code = 'a'",
                    "UPDATE things SET f = 0.10000001, d = 1.501 WHERE code = 'é!'",
                    "INSERT INTO things (code, part) VALUES ('far', -1)");
            assertThat(hosted.results(true)).first().satisfies(result -> {
                assertThat(Hosted.line(result))
                        .isEqualTo(
                                "things repaired; extra [A, 1]; missing [a, 1]; changed [é!, 3] [d, f]; extra [far, -1]");
                assertThat(result.notes()).isEmpty();
            });
            assertThat(hosted.notes()).isEmpty();
        }
    }

    @Test
    void countsOnlyWhatASourceWithoutALogDeliversAndWhatATargetOwns() throws Exception {
        shop.execute(
                "CREATE TABLE parts (id int PRIMARY KEY, name text, gone boolean)",
                "INSERT INTO parts SELECT i, 'p' || i, i = 3 FROM generate_series(1, 4) i");
        dw.execute(
                "CREATE TABLE wide (id int PRIMARY KEY, name text, theirs text)",
                "INSERT INTO wide VALUES (9, NULL, 'x')");
        try (Hosted hosted = hosted("""
                source: {type: compare, connection: shop, tables: [public.parts], deleted-when: row.gone, poll: 20ms}
                targets:
                  dw: {type: database, connection: dw, via: direct, tables: {parts: [{}, {name: wide, owns: [name]}]}}
                """)) {
            hosted.start();
            assertThat(hosted.compare(false)).containsExactly("parts equal", "wide equal");
            dw.execute(
                    "UPDATE wide SET name = 'wrong', theirs = 'y' WHERE id = 1",
                    "INSERT INTO parts VALUES (3, 'p3', true)");

            assertThat(hosted.compare(true))
                    .containsExactly("parts repaired; extra [3]", "wide repaired; changed [1] [name]");
            assertThat(dw.rows("SELECT * FROM wide WHERE theirs IS NOT NULL ORDER BY id"))
                    .containsExactly("1|p1|y", "9|null|x");
        }
    }
}
