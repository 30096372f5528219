package io.millrace.xml;

import io.millrace.model.Audience;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.LoadScope;
import io.millrace.model.Reason;
import io.millrace.model.Reshape;
import io.millrace.model.Row;
import io.millrace.model.StreamStart;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;

/**
 * Reads messages, compact or named. One reader serves message after message, on one thread at a time, and gives equal
 * tables as one instance.
 */
public final class ChangesReader {
    /** The code of the lasting problem for anything that is not a whole, valid message. */
    public static final String MALFORMED = "malformed-message";

    private final TableReader tables = new TableReader();
    private final Times times = new Times();
    private RowReader rows = new RowReader();

    public ChangesMessage read(byte[] xml) {
        try (Cursor cursor = new Cursor(xml)) {
            return message(cursor);
        } catch (XMLStreamException | IOException | IllegalArgumentException | DateTimeException e) {
            rows = new RowReader();
            throw Problem.lasting(
                            MALFORMED,
                            "a message is not valid Millrace XML: "
                                    + String.valueOf(e.getMessage()).replace('\n', ' '),
                            "Find out what wrote or changed it; the schema is " + ChangesMessage.NAMESPACE + ".")
                    .exception(e);
        }
    }

    private ChangesMessage message(Cursor cursor) throws XMLStreamException, IOException {
        if (!cursor.nextChild("changes")) {
            throw cursor.wrong("it is empty");
        }
        String caughtUpTo = cursor.optional("caught-up-to");
        Envelope envelope = new Envelope(
                cursor.required("pipeline"),
                cursor.required("stream"),
                count(cursor.required("sequence")),
                caughtUpTo == null ? null : times.read(caughtUpTo),
                cursor.optional("follows"),
                cursor.flag("detached", false));
        tables.startMessage();
        List<Entry> entries = new ArrayList<>();
        while (cursor.nextChild()) {
            switch (cursor.name()) {
                case "table" -> tables.declare(cursor);
                case "transaction" -> entries.add(transaction(cursor));
                case "load-begin" -> entries.add(loadBegin(cursor));
                case "load-end" -> entries.add(loadEnd(cursor));
                case "stream-start" -> {
                    entries.add(new StreamStart(cursor.required("stream"), reason(cursor), Audience.EVERYONE));
                    cursor.leave();
                }
                case "reshape" -> {
                    entries.add(new Reshape(tables.referenced(cursor), Audience.EVERYONE));
                    cursor.leave();
                }
                default -> throw cursor.unexpected();
            }
        }
        cursor.leave();
        return new ChangesMessage(envelope, entries);
    }

    private Transaction transaction(Cursor cursor) throws XMLStreamException, IOException {
        String id = cursor.required("id");
        Instant committed = times.read(cursor.required("committed"));
        String position = cursor.required("position");
        String offset = cursor.optional("offset");
        boolean last = cursor.flag("last", true);
        List<Change> changes = new ArrayList<>();
        while (cursor.nextChild()) {
            changes.add(change(cursor));
        }
        return new Transaction(
                id, committed, position, offset == null ? 0 : count(offset), last, changes, Audience.EVERYONE);
    }

    private Change change(Cursor cursor) throws XMLStreamException, IOException {
        String operation = cursor.name();
        Table table = tables.referenced(cursor);
        Row before = null;
        Row after = null;
        while (cursor.nextChild()) {
            if (after == null && cursor.name().equals("after")) {
                after = rows.read(cursor, table);
            } else if (after == null && before == null && cursor.name().equals("before")) {
                before = rows.read(cursor, table);
            } else {
                throw cursor.unexpected();
            }
        }
        Change change = switch (operation) {
            case "update" -> after == null ? null : new Change.Update(table, before, after);
            case "insert" -> after == null || before != null ? null : new Change.Insert(table, after);
            case "load" -> after == null || before != null ? null : new Change.Load(table, after);
            case "delete" -> after != null || before == null ? null : new Change.Delete(table, before);
            case "truncate" -> after != null || before != null ? null : new Change.Truncate(table);
            default -> throw cursor.unexpected();
        };
        if (change == null) {
            throw cursor.wrong("<" + operation + "> has the wrong row images");
        }
        return change;
    }

    private LoadBegin loadBegin(Cursor cursor) throws XMLStreamException {
        String id = cursor.required("id");
        Reason reason = reason(cursor);
        List<Table> loading = new ArrayList<>();
        List<LoadScope> scopes = new ArrayList<>();
        while (cursor.nextChild("of")) {
            Table table = tables.referenced(cursor);
            loading.add(table);
            if (cursor.nextChild("only")) {
                scopes.add(ScopeMarkup.read(table.name(), cursor));
                cursor.leave();
            }
        }
        return new LoadBegin(id, reason, loading, Audience.EVERYONE, scopes);
    }

    private static LoadEnd loadEnd(Cursor cursor) throws XMLStreamException {
        List<TableName> loaded = new ArrayList<>();
        while (cursor.nextChild("of")) {
            loaded.add(TableName.parse(cursor.required("table")));
            cursor.leave();
        }
        return new LoadEnd(loaded, Audience.EVERYONE);
    }

    private static Reason reason(Cursor cursor) throws XMLStreamException {
        return switch (cursor.required("reason")) {
            case "initial" -> Reason.INITIAL;
            case "refresh" -> Reason.REFRESH;
            case "overlap" -> Reason.OVERLAP;
            default -> throw cursor.wrong("the reason is not initial, refresh or overlap");
        };
    }

    private static long count(String text) {
        long count = Long.parseLong(text);
        if (count < 0) {
            throw new IllegalArgumentException("the count " + count + " is negative");
        }
        return count;
    }
}
