package io.millrace.configfile;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.config.Broker;
import io.millrace.config.LoadMode;
import io.millrace.config.Secret;
import io.millrace.config.Size;
import io.millrace.config.TargetRole;
import io.millrace.model.TablePattern;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigFileTest extends ConfigFixture {
    @Test
    void findsPipelinesThatCarryChangesBackThroughAnyConnection() throws IOException {
        read("""
                connections:
                  shop: {url: "jdbc:x://db/shop?user=reader"}
                  shop-writer: {url: "jdbc:x://db/shop?user=writer"}
                  crm: {url: "jdbc:x://db/crm"}
                  dw: {url: "jdbc:x://db/dw"}
                pipelines:
                  back:
                    source: {type: log, connection: crm, tables: a}
                    targets: {shop: {type: database, connection: shop-writer}, dw: {type: database, connection: dw}}
                  forth:
                    source: {type: log, connection: shop, tables: a}
                    targets: {crm: {type: database, connection: crm}}
                """);

        assertThat(plugins.surroundingsOfSources.get(0).loops("back")).isEqualTo(Map.of("forth", Set.of("shop")));
    }

    @Test
    void knowsCombinedSourcesByTheNameThatTheirTargetsWriteIn() throws IOException {
        read("""
                connections: {shop: {url: "jdbc:x://db/shop"}, web: {url: "jdbc:x://db/web"}, crm: {url: "jdbc:x://db/crm"}}
                pipelines:
                  back:
                    source: {type: log, connection: crm, tables: a}
                    targets: {shop: {type: database, connection: shop}}
                  forth:
                    combine: true
                    sources: {shop: {type: log, connection: shop, tables: a}, web: {type: log, connection: web, tables: b}}
                    targets: {crm: {type: database, connection: crm}}
                """);

        assertThat(plugins.surroundingsOfSources.get(0).loops("back")).isEqualTo(Map.of("forth", Set.of("shop")));
        assertThat(plugins.surroundingsOfSources.get(0).loops("forth-shop")).isEqualTo(Map.of("back", Set.of("crm")));
    }

    @Test
    void bindsARecordWrittenAsOneKeyWithItsList() throws IOException {
        read(withDrop("format: {type: fixed-width, fields: {a: {3: [1, 2]}}}"));

        assertThat(plugins.only(FakePlugins.Drop.class).format())
                .isEqualTo(new FakePlugins.Fixed(Map.of("a", FakePlugins.Field.named("3", List.of("1", "2")))));
    }

    @Test
    void readsPipelineWithItsDefaults() throws IOException {
        Config config = read(VALID);

        assertThat(config.stateDirectory()).isEqualTo(directory.resolve(".millrace"));
        Target target = config.pipelines().get(0).targets().get(0);
        assertThat(target.via()).isEqualTo(Via.QUEUE);
        assertThat(target.queue()).isEqualTo(new Broker.TargetQueue("dw", Size.parse("10GB"), Broker.OnFull.PAUSE));
        assertThat(plugins.roles).containsExactly(new TargetRole("orders", "dw", LoadMode.INITIAL, true));
        assertThat(plugins.defined)
                .contains(
                        new FakePlugins.Embedded(null),
                        new FakePlugins.Database("jdbc:x://db/shop", "cdc", new Secret(SECRET)),
                        new FakePlugins.Log("shop", List.of(TablePattern.parse("public.*"))));
    }

    @Test
    void bindsEveryKindOfSetting() throws IOException {
        read(withDrop("directory: ../drop, include: a*.csv, poll: 1m30s, discard: move-away, subdirectories: yes,"
                + " max-rows: 010, format: {type: fixed-width, fields: {z: 4, a: {width: 2, parts: [1]}}}"));

        FakePlugins.Drop drop = plugins.only(FakePlugins.Drop.class);
        Map<String, FakePlugins.Field> fields = Map.of(
                "z",
                FakePlugins.Field.parse("4"),
                "a",
                new FakePlugins.Field(2, List.of(FakePlugins.Field.parse("1"))));
        assertThat(drop)
                .isEqualTo(new FakePlugins.Drop(
                        directory.resolveSibling("drop"),
                        List.of("a*.csv"),
                        Duration.ofSeconds(90),
                        FakePlugins.Discard.MOVE_AWAY,
                        true,
                        10L,
                        new FakePlugins.Fixed(fields)));
        assertThat(((FakePlugins.Fixed) drop.format()).fields().keySet()).containsExactly("z", "a");
    }

    @Test
    void picksChoiceByBareWord() throws IOException {
        read(withDrop("format: csv"));

        assertThat(plugins.only(FakePlugins.Drop.class).format()).isEqualTo(new FakePlugins.Csv(","));
        assertThat(plugins.only(FakePlugins.Drop.class).include()).containsExactly("*");
    }

    @Test
    void loadsNothingFromSourceThatCannotLoad() throws IOException {
        String config = withDrop("format: csv");
        read(config);

        assertThat(plugins.roles).containsExactly(new TargetRole("orders", "dw", LoadMode.NONE, false));
        assertThat(problem(config.replace("type: database", "type: database, load: replace")))
                .contains("no existing rows to load");
    }

    @ParameterizedTest
    @ValueSource(strings = {"no", "007", "1e3", "1.10", "12:30", "2027-01-02", "NULL", "a$b"})
    void keepsTextAsWritten(String text) throws IOException {
        read(withPassword(text));

        assertThat(plugins.only(FakePlugins.Database.class).password()).isEqualTo(new Secret(text));
    }

    @ParameterizedTest
    @CsvSource({
        "${UNSET:-fallback}, fallback",
        "${EMPTY:-fallback}, fallback",
        "a${EMPTY}b${PASSWORD}, abhunter2xyz",
        "$${PASSWORD}, ${PASSWORD}",
        "${file:secret.txt}, 'from: ${file}'"
    })
    void fillsVariablesAfterParsing(String written, String value) throws IOException {
        Files.writeString(directory.resolve("secret.txt"), "\uFEFFfrom: ${file}\r\n");
        read(withPassword(written));

        assertThat(plugins.only(FakePlugins.Database.class).password()).isEqualTo(new Secret(value));
    }

    @Test
    void tellsEveryProblemInOrderOfLinesAndNoneTwice() {
        List<String> problems = problems("""
                pipelines:
                  Orders:
                    source: {type: log, connection: shop, tabels: [a]}
                    targets:
                      one: {type: database, connection: shpo, via: direct}
                      two: {type: database, connection: drop}
                      three: {type: database, connection: broken, on-full: detatch}
                      four:
                        type: database
                        connection: shop
                        schema: pg_catalog
                      five: {type: database}
                connections:
                  shop: {url: "jdbc:x"}
                  drop: {url: "ftp://host"}
                  broken: {url: "jdbc:x", password: "${UNSET}"}
                  odd: {url: "gopher://host"}
                dashboard: {}
                """);

        assertThat(problems)
                .satisfiesExactly(
                        next -> assertThat(next).startsWith("millrace.yaml:2:").contains("invalid-name"),
                        next -> assertThat(next)
                                .startsWith("millrace.yaml:3: pipelines.Orders.source: 'tabels' is not a key here")
                                .contains("Did you mean 'tables'?"),
                        next -> assertThat(next).contains(":5:", "one target"),
                        next -> assertThat(next).contains(":5:", "Did you mean 'shop'?"),
                        next -> assertThat(next).contains(":6:", "is of type server", "of type database"),
                        next -> assertThat(next).contains(":7:", "Did you mean 'detach'?"),
                        next -> assertThat(next).contains(":11:", "the server's own"),
                        next -> assertThat(next).contains(":12:", "'connection' is missing"),
                        next -> assertThat(next).contains(":16:", "UNSET is not set"),
                        next -> assertThat(next).contains(":17:", "unknown-url"),
                        next -> assertThat(next).contains(":18:", "'dashboard' is not a key"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "poll: 30 | Write a whole number and a unit",
                "max-rows: 1e3 | not a whole number",
                "subdirectories: maybe | neither true nor false",
                "directory: \"C:\\new\" | single quotes",
                "directory: ~/in | ${HOME}",
                "format: cvs | Did you mean 'csv'?",
                "format: {delimiter: x} | 'type' is missing",
                "format: {type: fixed-width, fields: {}} | this is empty",
                "poll: \"${PASSWORD}\" | '${PASSWORD}' is not a duration"
            })
    void refusesWrongValue(String keys, String message) {
        assertThat(problem(withDrop(keys))).startsWith("millrace.yaml:5:").contains(message);
    }

    @Test
    void refusesNamesThatCollideOrAreTooLong() {
        String target = ": {type: database, connection: shop}\n";

        assertThat(problem(VALID + "      a-b" + target + "      a_b" + target)).contains(":9:", "'a_b' and 'a-b'");
        assertThat(problem(VALID + "      " + "a".repeat(33) + target)).contains("at most 32");
    }

    @Test
    void refusesQueueSettingsOnDirectTarget() throws IOException {
        String direct = VALID.replace("type: database", "type: database, via: direct");

        assertThat(read(direct).pipelines().get(0).targets().get(0).via()).isEqualTo(Via.DIRECT);
        assertThat(problem(direct.replace("via:", "on-full: detach, via:"))).contains("has no queue");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:x://cdc:hunter2xyz@db/my shop",
                "jdbc:x://db/my shop?password=hunter2xyz",
                "jdbc: ${PASSWORD}"
            })
    void hidesPasswordInRefusedUrl(String url) {
        assertThat(problem(VALID.replace("jdbc:x://db/shop", url))).contains("holds a space");
    }
}
