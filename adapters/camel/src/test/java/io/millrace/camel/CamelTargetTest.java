package io.millrace.camel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.camel.target.CamelTargetSettings;
import io.millrace.camel.target.CamelTargetType;
import io.millrace.config.LoadMode;
import io.millrace.config.TargetDefinition;
import io.millrace.config.TargetRole;
import io.millrace.contracts.AtLeastOnceContract;
import io.millrace.contracts.Note;
import io.millrace.contracts.Settings;
import io.millrace.contracts.TestSurroundings;
import io.millrace.leg.Bookmark;
import io.millrace.leg.Ids;
import io.millrace.leg.Sink;
import java.net.ConnectException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CamelTargetTest extends AtLeastOnceContract {
    private final String system = "s" + Ids.next();
    private final Receiver keeping = new Receiver();

    @BeforeEach
    void startSystem() {
        setAvailable(true);
    }

    @Override
    protected Sink newSink() {
        return define("uri: 'erp:" + system + "'").sink();
    }

    @Override
    protected List<Note> delivered() {
        return keeping.notes();
    }

    @Override
    protected void setAvailable(boolean available) {
        ErpComponent.SYSTEMS.put(
                system, available ? keeping : exchange -> exchange.setException(new ConnectException()));
    }

    @Test
    void writesThroughAStockComponentWithHeadersFromTheRow(@TempDir Path directory) {
        send(
                "uri: 'file:" + directory + "', body: {note: row.note}, headers: {CamelFileName: '{row.id}.json'}",
                new Note(7, "é🙂"));

        assertThat(directory.resolve("7.json")).content(UTF_8).isEqualTo("{\"note\":\"é🙂\"}");
    }

    @Test
    void rowsTextStaysOneFilesName(@TempDir Path directory) {
        send("uri: 'file:" + directory + "', headers: {CamelFileName: 'in/{row.note}.xml'}", new Note(7, "../a b"));

        assertThat(directory.resolve("in/%2E.%2Fa%20b.xml")).exists();
    }

    @Test
    void sftpIsRefusedUntilItSaysWhetherToCheckTheHostKey() {
        assertThatThrownBy(() -> define("uri: 'sftp://127.0.0.1/in?password=hunter2'"))
                .hasMessageContaining("strictHostKeyChecking=yes")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void makesAnObjectForAComponentsOption() {
        List<Object> gateways = new ArrayList<>();
        ErpComponent.SYSTEMS.put(
                system, exchange -> gateways.add(exchange.getIn().getHeader("gateway")));

        send(
                "uri: 'erp:" + system + "', component: {gateway: \"#class:java.net.URI('erp://one:1')\"}",
                new Note(7, ""));

        assertThat(gateways).containsExactly(URI.create("erp://one:1"));
    }

    @Test
    void namedExceptionIsARefusalAndShowsNoSecret() {
        ErpComponent.SYSTEMS.put(system, exchange -> {
            throw new NumberFormatException(
                    "bad IDoc, sent with " + exchange.getIn().getHeader("password"));
        });
        String keys = "uri: 'erp:" + system + "', component: {password: hunter2}, refusals: [IllegalArgumentException]";

        assertThatThrownBy(() -> send(keys, new Note(7, "")))
                .hasMessageContainingAll("camel-refused", "('7')", "bad IDoc, sent with ***");
    }

    @Test
    void checkNamesAMissingComponentAndAWrongOption() {
        assertThat(define("uri: 'siebel:a?password=hunter2'").check(List.of()))
                .singleElement()
                .asString()
                .contains("no-component", "lib/")
                .doesNotContain("hunter2");
        assertThat(define("uri: 'erp:a?pasword=hunter2'").check(List.of()))
                .singleElement()
                .asString()
                .contains("invalid-endpoint", "pasword")
                .doesNotContain("hunter2");
        assertThat(define("uri: 'erp:a', component: {pasword: hunter2}").check(List.of()))
                .singleElement()
                .asString()
                .contains("invalid-endpoint", "pasword")
                .doesNotContain("hunter2");
    }

    private void send(String keys, Note note) {
        try (Sink sink = define(keys).sink()) {
            sink.open();
            sink.commit(List.of(Note.inserting(List.of(note))), Bookmark.at("1"), null);
        }
    }

    private TargetDefinition define(String keys) {
        return new CamelTargetType()
                .define(
                        Settings.read("{" + keys + "}", CamelTargetSettings.class),
                        new TargetRole("billing", "erp", LoadMode.NONE, true),
                        new TestSurroundings(null, null, checkpoints));
    }
}
