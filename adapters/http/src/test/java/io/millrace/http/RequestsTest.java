package io.millrace.http;

import static io.millrace.contracts.Changes.ABSENT;
import static io.millrace.contracts.Changes.delete;
import static io.millrace.contracts.Changes.insert;
import static io.millrace.contracts.Changes.row;
import static io.millrace.contracts.Changes.table;
import static io.millrace.contracts.Changes.update;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.model.Change;
import io.millrace.model.Table;
import io.millrace.problem.Problem;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a change looks like to the service. */
class RequestsTest extends HttpTestBase {
    @Test
    void jsonKeepsDigitsAndTellsAbsentFromNull() {
        Table kinds = table(
                "kinds", "id int64", "d decimal", "f float64", "n decimal", "b boolean", "j json", "t text", "u text");
        configure("format: json");

        send(update(
                kinds, "9007199254740993", "19.900000000000000000010", "1e+300", "NaN", "true", "null", null, ABSENT));

        assertThat(service.lines())
                .containsExactly("POST / {\"format\":1,\"pipeline\":\"billing\",\"id\":\"1#0\",\"op\":\"update\","
                        + "\"table\":\"public.kinds\",\"transaction\":\"1\",\"committed\":\"1970-01-01T00:00:00Z\",\"key\":[\"id\"],"
                        + "\"after\":{\"id\":9007199254740993,\"d\":19.900000000000000000010,\"f\":1e+300,\"n\":\"NaN\","
                        + "\"b\":true,\"j\":\"null\",\"t\":null}}");
    }

    @Test
    void bodyNestsAndLeavesOutWhatWasNotSent() {
        Table table = table("t", "id int32", "total decimal", "doc json", "scan text");
        configure("patch: '/t/{row.id}', body: {money/net: row.total * 2, doc: row.doc, files/scan: row.scan}");

        send(update(table, "1", "0.10", "{\"a\": 1.50}", ABSENT));
        send(update(table, "1", null, "1},{", "\"\n"));

        assertThat(service.lines())
                .containsExactly(
                        "PATCH /t/1 {\"money\":{\"net\":0.20},\"doc\":{\"a\": 1.50}}",
                        "PATCH /t/1 {\"money\":{\"net\":null},\"doc\":\"1},{\",\"files\":{\"scan\":\"\\\"\\n\"}}");
    }

    @Test
    void transactionGoesAsAnArray() {
        configure("per: transaction, post: /bulk, body: {id: row.id, op: change.op}");

        send(account("a", 1), delete(ACCOUNTS, "b", ABSENT, ABSENT));

        assertThat(service.lines())
                .containsExactly("POST /bulk [{\"id\":\"a\",\"op\":\"insert\"},{\"id\":\"b\",\"op\":\"delete\"}]");
    }

    @Test
    void valuesStayTextInPathsAndHeaders() {
        target = define(
                "url: '" + service.url() + "/api/?v=2'",
                "post: '/a b/{row.id}?q={row.id}', body: {}, headers: {X-Id: '{row.id}', X-Note: '{row.note}'}",
                checkpoints);

        send(insert(ACCOUNTS, "../é?x=1&y#\r\nA: %41", "1", null));

        Service.Call call = service.accepted.get(0);
        String escaped = "..%2F%C3%A9%3Fx%3D1%26y%23%0D%0AA%3A%20%2541";
        assertThat(call.path()).isEqualTo("/api/a%20b/" + escaped + "?v=2&q=" + escaped);
        assertThat(call.header("X-Id")).isEqualTo("../%C3%A9?x=1&y#%0D%0AA: %2541");
        assertThat(call.headers()).doesNotContainKeys("A", "X-note");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", ".."})
    void valueThatWouldNameTheCollectionIsRefused(String id) {
        configure(BY_ID);

        assertThat(problemOf(delete(ACCOUNTS, id, ABSENT, ABSENT)).code()).isEqualTo("unusable-path");
        assertThat(service.seen).isEmpty();
    }

    @Test
    void keyChangeDeletesTheOldAddressEvenIfThatIsGone() {
        configure(BY_ID);
        service.behaviour = call -> Service.Answer.of(call.method().equals("DELETE") ? 404 : 200, "");

        send(update(ACCOUNTS, row("a", ABSENT, ABSENT), row("b", "5", ABSENT)));

        assertThat(service.seen).map(Object::toString).containsExactly("DELETE /a/a", "PUT /a/b {\"balance\":5}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            post: /a             | 404 | http-mismatch
            format: json         | 410 | http-mismatch
            patch: '/a/{row.id}' | 404 | http-refused
            post: /a             | 207 | http-refused
            """)
    void missingFixedPathBarsEveryChangeAndMultiStatusIsNoSuccess(String keys, int status, String code) {
        configure(keys);
        service.behaviour = call -> Service.Answer.of(status, "");

        assertThat(problemOf(account("a", 1)).code()).isEqualTo(code);
        assertThat(checkpoints.bookmark()).isEmpty();
    }

    @Test
    void timeoutGivesUpTheOtherKeptConnectionsToo() {
        configure("timeout: 1s", BY_ID);
        service.behaviour = call -> {
            Thread.sleep(20);
            return Service.Answer.OK;
        };
        sendUntilTaken(
                IntStream.range(0, 30).mapToObj(id -> account("a" + id, 1)).toArray(Change[]::new));
        Set<Integer> silent =
                service.seen.stream().map(Service.Call::clientPort).collect(toSet());
        assertThat(silent).hasSizeGreaterThan(1);
        service.behaviour = call -> {
            if (silent.contains(call.clientPort())) {
                new CountDownLatch(1).await();
            }
            return Service.Answer.OK;
        };
        service.seen.clear();

        sendUntilTaken(account("a", 2));

        assertThat(service.seen)
                .filteredOn(call -> silent.contains(call.clientPort()))
                .hasSizeLessThan(2);
    }

    @Test
    void putThatWouldLoseAnUnchangedValueIsRefused() {
        configure(BY_ID);

        assertThat(problemOf(update(ACCOUNTS, "a", ABSENT, "x")).toString()).contains("value-not-sent", "patch");
        assertThat(service.seen).isEmpty();
    }

    @Test
    void deleteAndTruncateAreNeverSentAsRows() {
        configure("put: '/a/{row.id}', body: {balance: row.balance}");
        assertThat(problemOf(delete(ACCOUNTS, "a", "1", "")).toString()).contains("no-request", "deletes: skip");
        configure(BY_ID);
        assertThat(problemOf(new Change.Truncate(ACCOUNTS)).toString()).contains("truncates: skip");

        configure(BY_ID + ", deletes: skip, truncates: skip");
        send(delete(ACCOUNTS, "a", "1", ""), new Change.Truncate(ACCOUNTS), account("b", 2));

        assertThat(service.lines()).containsExactly("PUT /a/b {\"balance\":2}");
    }

    @Test
    void routesGoByTableAndConditionAndARemovalTakesEachThatMayFit() {
        Table other = table("other", "id text");
        configure(
                "concurrency: 1, body: {op: change.op}, routes: [{tables: accounts, when: row.balance > 9, post: /big},"
                        + " {tables: accounts, post: /small}]");

        send(account("a", 10), account("b", 1), delete(ACCOUNTS, "a", ABSENT, ABSENT), new Change.Truncate(ACCOUNTS));

        assertThat(service.accepted)
                .map(Service.Call::path)
                .containsExactly("/big", "/small", "/big", "/small", "/big", "/small");
        assertThat(problemOf(update(ACCOUNTS, "a", ABSENT, "")).code()).isEqualTo("value-not-sent");
        assertThat(problemOf(insert(other, "x")).code()).isEqualTo("no-route");
    }

    @Test
    void checkNamesAWrongColumnAndAServerThatIsDown() {
        configure("put: '/a/{row.ib}', delete: '/a/{row.note}'");
        service.close();

        assertThat(target.check(List.of(ACCOUNTS)))
                .map(Problem::code)
                .containsExactly("invalid-expression", "http-unreachable");
        assertThat(target.needsOldRows(ACCOUNTS)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "post: /a, put: /a",
                "put: '/a/{row.id}', per: batch",
                "delete: /a",
                "soap: Update, format: json",
                "post: 'https://example.com/a'",
                "xslt: missing.xsl",
                "headers: {Host: a}",
                "body: {a: row.id, a/b: row.id}",
                "concurrency: 0"
            })
    void keysThatCannotWorkAreRefused(String keys) {
        assertThatThrownBy(() -> configure(keys)).hasMessageContaining("invalid-value");
    }
}
