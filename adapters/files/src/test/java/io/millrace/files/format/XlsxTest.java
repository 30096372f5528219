package io.millrace.files.format;

import static io.millrace.files.format.Reading.brief;
import static io.millrace.files.format.Reading.read;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XlsxTest {
    private static final XlsxFormat XLSX = XlsxFormat.DEFAULT;
    private static final String HEADER = "<row r='3'><c r='B3' t='s'><v>0</v></c><c r='D3' t='s'><v>1</v></c></row>";
    private static final String TITLE = "<row r='1'><c r='A1' t='inlineStr'><is><t>Report</t></is></c></row>";

    private static String row(String attributes, String value) {
        return "<row r='4'><c r='B4'><v>1</v></c><c r='D4' " + attributes + "><v>" + value + "</v></c></row>";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        s='0' | 19.899999999999999     | text          | 19.9
        s='0' | 1.23456789012345E+14   | text          | 123456789012345
        s='0' | 1.2345678901234501E+18 | text          | skip long-number
        s='0' | 1.234                  | decimal(5,3)  | 1.234
        s='0' | 45351                  | date          | skip bad-value
        s='1' | 45351                  | text          | 2024-02-29
        s='1' | 59                     | date          | 1900-02-28
        s='1' | 60                     | date          | skip bad-value
        s='2' | 45351.427430555559     | timestamp     | 2024-02-29T10:15:30
        s='3' | 0.5                    | time          | 12:00:00
        s='4' | 501                    | text          | 00501
        s='5' | 2.5                    | text          | 2.50
        s='5' | 2.125                  | text          | 2.125
        t='b' | 1                      | boolean       | true
        t='b' | true                   | boolean       | true
        t='e' | #DIV/0!                | text          | skip bad-value
        """)
    void readsCellsAsTheSheetMeansThem(String attributes, String stored, String type, String expected)
            throws IOException {
        assertThat(brief(
                        read(XLSX, Packing.workbook(false, TITLE + HEADER + row(attributes, stored), ""), "v " + type)))
                .containsExactly(expected.startsWith("skip") ? expected : "id=1|v=" + expected);
    }

    @Test
    void readsRichTextShortRowsAndThe1904Calendar() throws IOException {
        String rows = TITLE + HEADER + row("t='s'", "2") + row("s='1'", "1") + "<row><c r='B9'><v>2</v></c></row>";
        assertThat(read(XLSX, Packing.gzip(Packing.workbook(true, "", rows))))
                .containsExactly("id=1|v=a\rb", "id=1|v=1904-01-02", "id=2|v=NULL");
    }

    @Test
    void neverGuessesAmongSheets() throws IOException {
        byte[] both = Packing.workbook(false, HEADER + row("", "1"), HEADER + row("", "2"));
        assertThat(brief(read(XLSX, both))).containsExactly("stop which-sheet");
        assertThat(read(new XlsxFormat("two", List.of(), 0, Totals.REFUSE, null), both))
                .containsExactly("id=1|v=2");
        assertThat(read(XLSX, Packing.workbook(false, TITLE, HEADER + row("", "2")), "*id"))
                .containsExactly("id=1|v=2");
    }

    @Test
    void saysSoWhenTheFileIsOfAnotherFormat() throws IOException {
        assertThat(brief(read(XLSX, "id,v\n"))).containsExactly("stop wrong-format");
        assertThat(brief(read(CsvFormat.DEFAULT, Packing.workbook(false, HEADER, ""))))
                .containsExactly("stop wrong-format");
    }
}
