package io.millrace.files.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.contracts.Changes;
import io.millrace.contracts.Damage;
import io.millrace.files.flat.manifest.DataFileReader;
import io.millrace.files.flat.manifest.Grammar;
import io.millrace.files.flat.manifest.Shape;
import io.millrace.files.flat.manifest.Step;
import io.millrace.files.format.CopybookFormat.DependingOn;
import io.millrace.files.format.CopybookFormat.Descriptor;
import io.millrace.files.format.CopybookFormat.Records;
import io.millrace.files.format.FixedWidthFormat.Span;
import io.millrace.files.format.FixedWidthFormat.Unit;
import io.millrace.files.format.open.RecordReaders;
import io.millrace.model.Change;
import io.millrace.problem.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedFilesTest {
    private static final String COPYBOOK = """
            01 R.
               05 NAME PIC X(2) VALUE 'A.'.
                  88 IS-SET VALUES 'Y', 'N'.
               05 ZONED PIC S9V9 SIGN LEADING.
               05 PACKED PIC S9(3) COMP-3.
               05 OTHER REDEFINES PACKED PIC XX.
               05 WHOLE PIC 9(4) COMP SYNC.
               05 N PIC 9.
               05 E OCCURS 0 TO 3 DEPENDING ON N.
                  10 F PIC X OCCURS 2.
            """;
    private static final String RECORD = "c1c2" + "d1f5" + "123d" + "0102" + "f1" + "c1c2";

    @TempDir
    Path directory;

    @Test
    void copybooks() {
        byte[] data = HexFormat.of().parseHex("000f0000" + RECORD);
        Damage.toText(List.of(COPYBOOK), 800, text -> {
            Format format = copybook(text, Records.RDW);
            readAll(Damage.setting(() -> RecordReaders.of(format, Reading.table())), data);
        });
    }

    @Test
    void mainframeRecords() throws IOException {
        String described = "000f0000" + RECORD;
        Map<Records, String> files = Map.of(
                Records.UNFRAMED, RECORD.repeat(3),
                Records.FIXED, (RECORD + "40404040").repeat(3),
                Records.RDW, described.repeat(3),
                Records.BDW, ("00220000" + described.repeat(2)).repeat(2));
        for (Map.Entry<Records, String> file : files.entrySet()) {
            RecordReaders readers = RecordReaders.of(copybook(COPYBOOK, file.getKey()), Reading.table());
            Damage.toBytes(List.of(HexFormat.of().parseHex(file.getValue())), 200, data -> readAll(readers, data));
        }
    }

    @Test
    void fixedWidth() {
        for (Unit unit : Unit.values()) {
            Map<String, Span> fields =
                    new TreeMap<>(Map.of("a", Span.parse("1-4"), "b", Span.parse("5-14"), "c", Span.parse("15-18")));
            RecordReaders readers = RecordReaders.of(
                    new FixedWidthFormat(fields, unit, "UTF-8", null, 0, false, null),
                    Reading.table("a decimal(5,1)", "b date"));
            Damage.toBytes(
                    List.of("-1.52027-01-02Anna\r\n".repeat(3).getBytes(UTF_8)), 400, data -> readAll(readers, data));
        }
    }

    @Test
    void dataStageFiles() {
        Shape shape = Shape.of(Changes.table("t", "id int32", "at timestamp"));
        Map<Boolean, String> files = Map.of(true, """
                "7","I",,,"1","2027-01-02 10:15:30"
                "8","U","1",?,"2","a""b"
                """, false, """
                "8","B","1",?
                "8","A","2",
                "9","D","2",
                """);
        files.forEach((single, text) -> Damage.toBytes(List.of(text.getBytes(UTF_8)), 400, data -> {
            Step.DataFile file = new Step.DataFile("t.1", 0, 0, 0, shape, new Grammar(single, ',', "?", 2, 1, 0));
            try (DataFileReader reader = new DataFileReader(file, Files.write(directory.resolve("t.1"), data))) {
                for (Change change = reader.next(); change != null; change = reader.next()) {
                    assertThat(change.table().name()).isEqualTo(shape.name());
                }
            }
        }));
    }

    private Format copybook(String text, Records records) throws IOException {
        return new CopybookFormat(
                Files.writeString(directory.resolve("r.cpy"), text),
                "IBM037",
                records,
                Descriptor.IBM,
                null,
                DependingOn.SHRINK,
                null,
                false,
                Map.of(),
                List.of(),
                Map.of(),
                Map.of());
    }

    /** Goes on past bad records as far as it can, and then throws the first. */
    private static void readAll(RecordReaders readers, byte[] data) throws IOException {
        try (RecordReader reader = readers.open(new ByteArrayInputStream(data))) {
            for (String line : Reading.drain(reader)) {
                if (line.startsWith("skip ") || line.startsWith("stop ")) {
                    throw Problem.lasting("bad-record", line, "").exception();
                }
            }
        }
    }
}
