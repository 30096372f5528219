package io.millrace.xml;

import static io.millrace.xml.XmlBuffer.bytes;

import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.Operation;
import io.millrace.model.Reason;
import io.millrace.model.Reshape;
import io.millrace.model.Row;
import io.millrace.model.StreamStart;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gathers entries and makes messages of them, straight from their rows' UTF-8. One writer serves message after message,
 * on one thread at a time.
 */
public final class ChangesWriter {
    private static final int MOST_TABLES_KEPT = 4096;
    private static final byte[] PIPELINE = bytes("<changes xmlns=\"" + ChangesMessage.NAMESPACE + "\" pipeline=\"");
    private static final byte[] STREAM = bytes("\" stream=\"");
    private static final byte[] SEQUENCE = bytes("\" sequence=\"");
    private static final byte[] MESSAGE_END = bytes("</changes>");
    private static final byte[] ID = bytes("<transaction id=\"");
    private static final byte[] COMMITTED = bytes("\" committed=\"");
    private static final byte[] POSITION = bytes("\" position=\"");
    private static final byte[] TRANSACTION_END = bytes("</transaction>");
    private static final byte[] QUOTE = bytes("\"");
    private static final byte[] BRACKET = bytes(">");
    private static final byte[] BEFORE = bytes("<before>");
    private static final byte[] BEFORE_END = bytes("</before>");
    private static final byte[] AFTER = bytes("<after>");
    private static final byte[] AFTER_END = bytes("</after>");
    private static final byte[] NULL = bytes(" null=\"true\"/>");
    private static final byte[] ABSENT = bytes(" absent=\"true\"/>");
    private static final byte[] BASE64 = bytes(" encoding=\"base64\">");
    private static final byte[] VALUE_END = bytes("</v>");
    private static final byte[][] CHANGE_ENDS = Arrays.stream(Operation.values())
            .map(operation -> bytes("</" + operation.label() + ">"))
            .toArray(byte[][]::new);

    private final boolean named;
    private final XmlBuffer head = new XmlBuffer();
    private final XmlBuffer tables = new XmlBuffer();
    private final XmlBuffer body = new XmlBuffer();
    private final Times times = new Times();
    private final Map<Table, TableMarkup> known = new HashMap<>();
    private final Map<Table, TableMarkup> declared = new HashMap<>();
    private final Map<TableName, Integer> shapes = new HashMap<>();
    private @Nullable TableMarkup latest;
    private int changes;

    private ChangesWriter(boolean named) {
        this.named = named;
    }

    /** For messages that only Millrace reads: values go by their place. */
    public static ChangesWriter compact() {
        return new ChangesWriter(false);
    }

    /** For other programs: every value carries its column's name. */
    public static ChangesWriter named() {
        return new ChangesWriter(true);
    }

    /** One whole message, of any size. Leaves the writer empty. */
    public byte[] write(Envelope envelope, List<? extends Entry> entries) {
        clear();
        entries.forEach(this::add);
        byte[] message = message(envelope);
        clear();
        return message;
    }

    public void add(Entry entry) {
        if (entry instanceof Transaction transaction) {
            addSome(transaction, 0, Integer.MAX_VALUE, Integer.MAX_VALUE);
        } else if (entry instanceof StreamStart start) {
            body.raw("<stream-start").attribute("stream", start.stream());
            body.attribute("reason", label(start.reason())).raw("/>");
        } else if (entry instanceof LoadBegin begin) {
            body.raw("<load-begin").attribute("id", begin.id());
            body.attribute("reason", label(begin.reason())).raw(BRACKET);
            for (Table table : begin.tables()) {
                body.raw("<of").raw(declare(table).reference);
                begin.scopeOf(table)
                        .ifPresentOrElse(
                                scope -> {
                                    ScopeMarkup.write(scope, body.raw(BRACKET));
                                    body.raw("</of>");
                                },
                                () -> body.raw("/>"));
            }
            body.raw("</load-begin>");
        } else if (entry instanceof LoadEnd end) {
            body.raw("<load-end>");
            end.tables()
                    .forEach(table -> body.raw("<of").attribute("table", table).raw("/>"));
            body.raw("</load-end>");
        } else {
            body.raw("<reshape")
                    .raw(declare(((Reshape) entry).table()).reference)
                    .raw("/>");
        }
    }

    /**
     * Adds as many of a transaction's changes as keep the message within both limits, and returns how many. If that is
     * none of several, the message is as it was. An empty message takes a change of any size.
     *
     * @param segment the number to write if this turns out to be part of a transaction; 0 to write none
     */
    public int addSome(Transaction transaction, long segment, int maxBytes, int maxChanges) {
        int start = body.length();
        body.raw(ID).attributeText(transaction.id()).raw(COMMITTED);
        times.write(transaction.committed(), body);
        body.raw(POSITION).attributeText(transaction.position()).raw(QUOTE);
        int attributesEnd = body.length();
        body.raw(BRACKET);
        List<Change> offered = transaction.changes();
        int added = 0;
        while (added < offered.size() && changes < maxChanges) {
            int changeStart = body.length();
            change(offered.get(added));
            if (size() > maxBytes && (start > 0 || added > 0)) {
                body.cut(changeStart);
                break;
            }
            added++;
            changes++;
        }
        if (added == 0 && !offered.isEmpty()) {
            body.cut(start);
            return 0;
        }
        boolean last = transaction.last() && added == offered.size();
        if (!last || transaction.continues()) {
            String number = segment == 0 ? "" : " segment=\"" + segment + "\"";
            body.insert(
                    attributesEnd,
                    bytes(" offset=\"" + transaction.offset() + "\"" + number + " last=\"" + last + "\""));
        }
        body.raw(TRANSACTION_END);
        return added;
    }

    public boolean isEmpty() {
        return body.length() == 0;
    }

    /** The bytes gathered so far; the envelope adds a few hundred at most. */
    public int size() {
        return tables.length() + body.length();
    }

    /** What was gathered, as UTF-8. It stays, so that it can go into another envelope too. */
    public byte[] message(Envelope envelope) {
        head.clear();
        head.raw(PIPELINE).attributeText(envelope.pipeline());
        head.raw(STREAM).attributeText(envelope.stream());
        head.raw(SEQUENCE).raw(Long.toString(envelope.sequence())).raw(QUOTE);
        head.attribute("caught-up-to", envelope.caughtUpTo())
                .attribute("follows", envelope.follows())
                .attribute("detached", envelope.detached() ? "true" : null)
                .raw(BRACKET);
        byte[] message = new byte[head.length() + size() + MESSAGE_END.length];
        int end = body.copyTo(message, tables.copyTo(message, head.copyTo(message, 0)));
        System.arraycopy(MESSAGE_END, 0, message, end, MESSAGE_END.length);
        return message;
    }

    /** Starts the next message. */
    public void clear() {
        tables.clear();
        body.clear();
        declared.clear();
        shapes.clear();
        latest = null;
        changes = 0;
        if (known.size() > MOST_TABLES_KEPT) {
            known.clear();
        }
    }

    private void change(Change change) {
        TableMarkup markup = declare(change.table());
        int operation = change.operation().ordinal();
        body.raw(markup.changeStarts[operation]);
        row(change.before(), markup, BEFORE, BEFORE_END);
        row(change.after(), markup, AFTER, AFTER_END);
        body.raw(CHANGE_ENDS[operation]);
    }

    private void row(@Nullable Row row, TableMarkup markup, byte[] startTag, byte[] endTag) {
        if (row == null) {
            return;
        }
        if (row.size() != markup.valueStarts.length) {
            throw new IllegalArgumentException("a row of " + markup.table + " has " + row.size() + " fields");
        }
        body.raw(startTag);
        for (int field = 0; field < row.size(); field++) {
            if (row.isNull(field)) {
                body.raw(markup.valueStarts[field]).raw(NULL);
            } else if (row.isAbsent(field)) {
                body.raw(markup.valueStarts[field]).raw(ABSENT);
            } else {
                int valueStart = body.length();
                if (!body.raw(markup.plainValueStarts[field]).text(row.bytes(), row.start(field), row.end(field))) {
                    byte[] value = Arrays.copyOfRange(row.bytes(), row.start(field), row.end(field));
                    body.cut(valueStart);
                    body.raw(markup.valueStarts[field])
                            .raw(BASE64)
                            .raw(Base64.getEncoder().encode(value));
                }
                body.raw(VALUE_END);
            }
        }
        body.raw(endTag);
    }

    private TableMarkup declare(Table table) {
        TableMarkup markup = latest != null && latest.table.equals(table) ? latest : declared.get(table);
        if (markup == null) {
            int shape = shapes.merge(table.name(), 1, Integer::sum);
            markup = known.get(table);
            // An equal table in a new instance is remade too, so that later look-ups succeed by identity.
            if (markup == null || markup.shape != shape || !sameInstance(markup.table, table)) {
                markup = new TableMarkup(table, shape, named);
                known.remove(table);
                known.put(table, markup);
            }
            declared.put(table, markup);
            tables.raw(markup.declaration);
        }
        latest = markup;
        return markup;
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean sameInstance(Table one, Table other) {
        return one == other;
    }

    private static String label(Reason reason) {
        return reason.name().toLowerCase(Locale.ROOT);
    }
}
