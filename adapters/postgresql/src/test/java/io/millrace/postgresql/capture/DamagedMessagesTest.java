package io.millrace.postgresql.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.millrace.contracts.Changes;
import io.millrace.contracts.Damage;
import io.millrace.model.Table;
import io.millrace.postgresql.catalog.Attribute;
import io.millrace.postgresql.catalog.DataType;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DamagedMessagesTest {
    private static final Table TABLE =
            Changes.table("t", "id int32", "flag boolean", "data bytes", "at timestamptz", "day date", "time timetz");
    private static final String IMAGE = "\0\6"
            + Stream.of("7", "t", "\\x00ff", "2027-01-02 10:15:30+00", "0044-03-15 BC", "10:15:30+01")
                    .map(value -> "t\0\0\0" + (char) value.length() + value)
                    .collect(Collectors.joining());

    @Test
    void rows() {
        List<Attribute> attributes = TABLE.columns().stream()
                .map(column -> new Attribute(
                        1,
                        0,
                        0,
                        -1,
                        new DataType(column.kind(), "", -1, "", List.of(), new TreeMap<>(), DataType.Labelling.NOWHERE),
                        column,
                        true))
                .toList();
        Map.of('I', "N" + IMAGE, 'U', "O" + IMAGE + "N\0\6nuunun", 'D', "K" + IMAGE)
                .forEach((tag, message) -> Damage.toBytes(
                        List.of(message.getBytes(ISO_8859_1)),
                        1000,
                        bytes -> new RowDecoder(TABLE, attributes, List.of("id", "at"))
                                .decode((byte) tag.charValue(), ByteBuffer.wrap(bytes))));
    }

    @Test
    void relations() {
        String message = "\0\0\1\2public\0t\0d\0\2" + "\1id\0\0\0\0\27\377\377\377\377" + "\0note\0\0\0\0\31\0\0\0\30";
        Damage.toBytes(List.of(message.getBytes(ISO_8859_1)), 1000, bytes -> Relation.parse(ByteBuffer.wrap(bytes)));
    }
}
