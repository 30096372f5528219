package io.millrace.postgresql.capture;

import io.millrace.model.Change;
import io.millrace.model.Column;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.model.Table;
import io.millrace.postgresql.catalog.Attribute;
import io.millrace.postgresql.catalog.ServerText;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Makes changes of one table's Insert, Update and Delete messages. */
final class RowDecoder {
    private static final byte NEW_IMAGE = 'N';
    private static final byte NULL = 'n';
    private static final byte UNCHANGED = 'u';

    private final RowBuilder row = new RowBuilder();
    private final Kind[] kinds;
    private final boolean[] logged;
    private final boolean[] inOldImage;
    private final List<LabelCheck> labelChecks;
    private Table table;

    /** @param identifying the columns whose old values the log has */
    RowDecoder(Table table, List<Attribute> attributes, Collection<String> identifying) {
        this.table = table;
        labelChecks = LabelCheck.of(attributes);
        kinds = new Kind[attributes.size()];
        logged = new boolean[kinds.length];
        inOldImage = new boolean[kinds.length];
        for (int index = 0; index < kinds.length; index++) {
            Attribute attribute = attributes.get(index);
            kinds[index] = attribute.type().kind();
            logged[index] = attribute.logged();
            inOldImage[index] = identifying.contains(attribute.name());
        }
    }

    Table table() {
        return table;
    }

    /** Whether the new row has an enum label that its type no longer has. */
    boolean hasStaleLabel(Change change) {
        Row after = change.after();
        return !labelChecks.isEmpty() && after != null && !labelChecks.stream().allMatch(check -> check.passes(after));
    }

    /** Reads a message from just after its table's oid. */
    Change decode(byte tag, ByteBuffer message) {
        try {
            return change(tag, message);
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw Malformed.message("a row of table " + table.name()).exception(e);
        }
    }

    private Change change(byte tag, ByteBuffer message) {
        Row before = null;
        if (message.get() != NEW_IMAGE) {
            before = image(message, inOldImage);
            if (tag == 'D') {
                return new Change.Delete(table, before);
            }
            message.get();
        }
        Row after = image(message, logged);
        return tag == 'I'
                ? new Change.Insert(table, after)
                : new Change.Update(table, before, before == null ? after : after.over(before));
    }

    private Row image(ByteBuffer message, boolean[] given) {
        byte[] bytes = message.array();
        message.getShort();
        for (int index = 0; index < kinds.length; index++) {
            byte form = logged[index] ? message.get() : UNCHANGED;
            int length = form == NULL || form == UNCHANGED ? 0 : message.getInt();
            Objects.checkFromIndexSize(message.position(), length, message.limit());
            if (form == UNCHANGED || !given[index]) {
                row.addAbsent();
            } else if (form == NULL) {
                allowNull(index);
                row.addNull();
            } else {
                int start = message.arrayOffset() + message.position();
                ServerText.add(row, kinds[index], bytes, start, start + length);
            }
            message.position(message.position() + length);
        }
        return row.build();
    }

    // The log does not tell of NOT NULL, and the catalog may have gained it since.
    private void allowNull(int index) {
        Column strict = table.columns().get(index);
        if (!strict.nullable()) {
            List<Column> columns = new ArrayList<>(table.columns());
            columns.set(
                    index,
                    new Column(
                            strict.name(),
                            strict.type(),
                            true,
                            strict.nativeType(),
                            strict.generated(),
                            strict.fill()));
            table = new Table(table.name(), columns, table.key(), table.dialect(), table.userTypes());
        }
    }
}
