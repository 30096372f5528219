package io.millrace.camel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.contracts.Note;
import io.millrace.xml.ChangesReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;

/** Keeps each message once, by its id. */
final class Receiver implements Processor {
    private final Map<Object, String> bodies = new LinkedHashMap<>();

    @Override
    public void process(Exchange exchange) {
        bodies.put(
                exchange.getIn().getHeader("MillraceMessageId"),
                exchange.getIn().getBody(String.class));
    }

    List<Note> notes() {
        return bodies.values().stream()
                .flatMap(xml ->
                        Note.in(new ChangesReader().read(xml.getBytes(UTF_8)).entries()).stream())
                .toList();
    }
}
