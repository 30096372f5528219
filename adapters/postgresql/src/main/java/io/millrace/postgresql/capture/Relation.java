package io.millrace.postgresql.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.model.TableName;
import io.millrace.postgresql.catalog.Attribute;
import io.millrace.postgresql.catalog.CatalogTable;
import io.millrace.postgresql.catalog.Member;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A Relation message: a table as it was when the changes that follow were made. */
record Relation(long oid, TableName name, boolean fullIdentity, List<Field> fields) {
    /** @param identifying whether old images have it */
    record Field(boolean identifying, String name, long type, int modifier) {}

    /** Reads the message from just after its tag. */
    static Relation parse(ByteBuffer message) {
        try {
            return read(message);
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw Malformed.message("the description of a table").exception(e);
        }
    }

    private static Relation read(ByteBuffer message) {
        long oid = Integer.toUnsignedLong(message.getInt());
        TableName name = new TableName(text(message), text(message));
        boolean full = message.get() == Member.FULL;
        List<Field> fields = new ArrayList<>();
        for (int count = message.getShort(); count > 0; count--) {
            fields.add(new Field(
                    (message.get() & 1) != 0,
                    text(message),
                    Integer.toUnsignedLong(message.getInt()),
                    message.getInt()));
        }
        return new Relation(oid, name, full, fields);
    }

    Relation named(TableName other) {
        return new Relation(oid, other, fullIdentity, fields);
    }

    List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** Whether the catalog's table is what this tells of. */
    boolean agreesWith(CatalogTable table) {
        List<Field> expected = table.attributes().stream()
                .filter(Attribute::logged)
                .map(column -> new Field(
                        fullIdentity || table.shape().key().contains(column.name()),
                        column.name(),
                        column.typeOid(),
                        column.modifier()))
                .toList();
        return name.equals(table.name()) && fields.equals(expected);
    }

    /** Whether it has a column that the table lacks, and lacks one that the table has, as after a renaming. */
    boolean crosses(CatalogTable table) {
        List<String> names = names();
        return names.stream().anyMatch(column -> table.attribute(column).isEmpty())
                && table.attributes().stream().anyMatch(column -> column.logged() && !names.contains(column.name()));
    }

    private static String text(ByteBuffer message) {
        int start = message.position();
        int end = start;
        while (message.get(end) != 0) {
            end++;
        }
        message.position(end + 1);
        return new String(message.array(), message.arrayOffset() + start, end - start, UTF_8);
    }
}
