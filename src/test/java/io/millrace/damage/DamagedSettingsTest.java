package io.millrace.damage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.config.Durations;
import io.millrace.config.Size;
import io.millrace.configfile.ConfigFile;
import io.millrace.configfile.Plugins;
import io.millrace.contracts.Changes;
import io.millrace.contracts.Damage;
import io.millrace.expressions.Expression;
import io.millrace.expressions.Regex;
import io.millrace.expressions.Scope;
import io.millrace.expressions.Subject;
import io.millrace.expressions.Template;
import io.millrace.listener.settings.Glob;
import io.millrace.model.ColumnType;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.TablePattern;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What people type. */
class DamagedSettingsTest {
    private static final Table TABLE =
            Changes.table("orders", "id int32", "total decimal(12,2)", "name text", "at timestamptz");
    private static final Subject ROW =
            Subject.of(Changes.transaction(Changes.insert(TABLE, "7", "19.90", "Zoë", "2027-03-14T06:30:00Z")), 0);
    private static final String LONG_NAME = "a".repeat(250);
    private static final String CONFIG = """
            x-common: &common {user: cdc, password: "${PASSWORD:-none}"}
            broker: {type: embedded, listen: "127.0.0.1:61616", min-disk-free: 500MB}
            connections:
              shop: {url: "jdbc:postgresql://127.0.0.1/shop", <<: *common}
              crm: {url: "http://127.0.0.1/v2", timeout: 30s}
            pipelines:
              orders:
                source: {type: log, connection: shop, tables: ["public.*"], start: now}
                steps:
                  - mask: {card: {keep-last: 4}}
                  - derive: {net: {value: row.total - 1, type: "decimal(12,2)"}}
                targets:
                  dw: {type: database, connection: shop, tables: {"public.o*": [{}, {name: "{table}_log", mode: audit}]}}
                  rest: {type: http, connection: crm, put: "/a/{row.id}", retry: [429, 5xx], concurrency: 8}
                  etl: {type: flat-file, directory: out, harden: {every: 1h30m, rows: 9}, file-name: "{table}.{time:yyyyMMddHHmmssSSS}"}
              drops:
                source:
                  type: files
                  directory: in
                  include: "ord*.{csv,txt}"
                  format: {type: fixed-width, fields: {id: 1-5, name: 20}}
                  types: {id: int32}
                targets: {out: {type: queue, queue: CRM.IN}}
            """;

    @Test
    void configs(@TempDir Path directory) {
        Plugins plugins = Plugins.installed();
        Damage.toText(
                List.of(CONFIG),
                150,
                text -> ConfigFile.read(
                        Files.writeString(directory.resolve("millrace.yaml"), text), Map.of(), plugins));
    }

    @Test
    void expressions() {
        Damage.toText(
                List.of(
                        "round(row.total * 1.5e2 / 3, 2) + -int(row['id'] % 4)",
                        "!(row.id in [1, 7]) || row.total > 1 ? 'a\\n' : concat(row.name.trim().upper(), \"\\u00e9\")",
                        "row.name.substring(1, 2).matches('^Z(o|x){1,3}') && change.op == 'insert'",
                        "row.at + duration('90m') > timestamp('2027-01-02T10:15:30Z')"),
                2000,
                text -> Damage.setting(() -> Expression.parse(text).bind(Scope.of(TABLE)))
                        .text(ROW));
    }

    @Test
    void repeatsThatMultiply() {
        assertThatThrownBy(() -> Regex.parse("((a{999}){999}){1,999}")).hasMessageContaining("repeats written out");
        assertThat(Regex.parse("([a-z(]{1,64}\\.){1,99}\\d{999}").isIn("a.")).isFalse();
    }

    @Test
    void templates() {
        Damage.toText(
                List.of("/accounts/{row.id}/{{x}}?name={upper(row.name + '}')}"),
                500,
                text -> Damage.setting(() -> Template.parse(text).bind(Scope.of(TABLE)))
                        .render(ROW, String::valueOf));
    }

    @Test
    void globs() {
        Damage.toText(
                List.of("**/*a*a?[!0-9]*.{csv,{t,p}xt}", "*a*a*a*a*a*a*a*a*b"),
                300,
                text -> Damage.setting(() -> Glob.parse(text)).matches("a/a/" + LONG_NAME));
    }

    @Test
    void tablePatterns() {
        Damage.toText(
                List.of("\"my.schema\".*a?", "*a*a*a*a*a*a*a*a*b"),
                300,
                text -> Damage.setting(() -> TablePattern.parse(text)).matches(new TableName(LONG_NAME, LONG_NAME)));
    }

    @Test
    void durationsSizesAndTypes() {
        Damage.toText(
                List.of("1h 30m 500ms", "7d"),
                300,
                text -> assertThat(Damage.setting(() -> Durations.parse(text)).toNanos())
                        .isNotNegative());
        Damage.toText(List.of("512 KB", "10TB"), 300, text -> Damage.setting(() -> Size.parse(text)));
        Damage.toText(List.of("decimal(12,2)", "text(5)"), 300, text -> Damage.setting(() -> ColumnType.parse(text)));
    }
}
