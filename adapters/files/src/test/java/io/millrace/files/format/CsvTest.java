package io.millrace.files.format;

import static io.millrace.files.format.Reading.brief;
import static io.millrace.files.format.Reading.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.files.format.open.RecordReaders;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    private static final CsvFormat CSV = CsvFormat.DEFAULT;

    private static CsvFormat encoded(String encoding) {
        return new CsvFormat(null, "\"", null, encoding, List.of(), 0, false, Totals.REFUSE, null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name\n1,Ann\n2,Bo\n",
                "\ufeffid,name\r\n1,Ann\r\n2,Bo",
                "id,name\r1,Ann\r2,Bo\r",
                "id;name\n1;Ann\n2;Bo\n",
                "id\tname\n1\tAnn\n2\tBo\n\u001a",
                "sep=^\nid^name\n1^Ann\n2^Bo\n",
                "Customer list\n\nid,name\n1,Ann\n2,Bo\n",
                "Customers;\n;\nid;name\n1;Ann\n;\n2;Bo\n;\n",
                "id,name,\n1,Ann,\n\n2,Bo,,\n",
                ",id,name\n,1,Ann\n,2,Bo\n",
                "id, name\n1, Ann\n2, \"Bo\"\n",
                "\"id\",\"name\"\n\"1\",\"Ann\"\n\"id\",\"name\"\n\"2\",\"Bo\"\n"
            })
    void readsFilesAsPeopleSaveThem(String file) {
        assertThat(read(CSV, file)).containsExactly("id=1|name=Ann", "id=2|name=Bo");
        assertThat(read(CSV, file, "*id int32", "name text")).containsExactly("id=1|name=Ann", "id=2|name=Bo");
    }

    @Test
    void findsColumnsByNameWhateverTheirOrderCaseAndPadding() {
        assertThat(read(
                        CSV,
                        "Made,2027-01-02\n Unit Price ,new,ID\n1.5,x,007\n",
                        "*id int32",
                        "unit_price decimal(5,2)"))
                .containsExactly("unit_price=1.50|new=x|id=7");
    }

    @Test
    void keepsTheSpellingOfAnEarlierFile() throws IOException {
        RecordReaders readers = RecordReaders.of(CSV, Reading.table());
        try (RecordReader first = readers.open(new ByteArrayInputStream("id,name\n".getBytes(UTF_8)));
                RecordReader second = readers.knowing(first.tables())
                        .open(new ByteArrayInputStream("NAME,ID\nAnn,1".getBytes(UTF_8)))) {
            assertThat(Reading.drain(second)).containsExactly("name=Ann|id=1");
        }
    }

    @Test
    void keepsNullEmptyAndTheWordNullApart() {
        assertThat(read(CSV, "a,b,c,d\n,\"\",\\N, x \n")).containsExactly("a=NULL|b=|c=\\N|d= x ");
        Spelling nulls = new Spelling(null, null, null, Map.of(), List.of("\\N"));
        assertThat(read(
                        new CsvFormat("||", "'", "\\", "UTF-8", List.of("a", "b", "c"), 1, false, Totals.REFUSE, nulls),
                        "x\n\\N||'\\N'||'it\\'s|'\n"))
                .containsExactly("a=NULL|b=\\N|c=it's|");
    }

    @Test
    void namesTheLineAndColumnOfABadRecordAndGoesOn() {
        List<String> lines = read(CSV, "id,note\n1,\"two\r\nlines\"\nx,a\n3\n4,a,b\n,a\n5,\"a\"b\n6,ok\n", "*id int32");
        assertThat(brief(lines))
                .containsExactly(
                        "id=1|note=two\r\nlines",
                        "skip bad-value",
                        "skip wrong-field-count",
                        "skip wrong-field-count",
                        "skip missing-key",
                        "skip stray-quote",
                        "id=6|note=ok");
        assertThat(lines.get(1)).contains("line 4, column id: 'x' is not a valid int32");
    }

    @Test
    void neverSkipsOverRecordsThatAnOpenQuoteSwallowed() {
        assertThat(brief(read(CSV, "a,b\n1,\"x\n2,y\n"))).containsExactly("stop unclosed-quote");
        assertThat(brief(read(CSV, "a,b\n1,\"x\n2,\"y\"\n3,z\n"))).containsExactly("stop stray-quote");
    }

    @Test
    void takesARowOfTotalsForARecordOnlyWhenTold() {
        String file = "name,city,sum\nTotal,Paris,5\nTotal,,5\n";
        String company = "name=Total|city=Paris|sum=5";
        Function<Totals, Format> with =
                totals -> new CsvFormat(null, "\"", null, "UTF-8", List.of(), 0, false, totals, null);
        assertThat(brief(read(CSV, file))).containsExactly(company, "skip totals-row");
        assertThat(read(with.apply(Totals.SKIP), file)).containsExactly(company);
        assertThat(read(with.apply(Totals.KEEP), file)).containsExactly(company, "name=Total|city=NULL|sum=5");
    }

    @Test
    void refusesAHeaderThatItCannotTrust() {
        assertThat(brief(read(CSV, "a;b,c\n1;2,3\n"))).containsExactly("stop ambiguous-delimiter");
        assertThat(brief(read(CSV, "1,Ann\n2,Bo\n"))).containsExactly("stop bad-header");
        assertThat(brief(read(CSV, "Export\nid;name\n1;Ann\n"))).containsOnly("skip wrong-field-count");
        assertThat(brief(read(CSV, "a,a\n1,2\n"))).containsExactly("stop bad-header");
        assertThat(brief(read(CSV, "1,Ann\n2,Bo\n", "*id"))).containsExactly("stop bad-header");
        assertThat(brief(read(CSV, "name\nSmith, Jo\nLee, Al\n"))).containsOnly("skip wrong-field-count");
    }

    @Test
    void refusesBytesThatAreInvalidInTheEncoding() {
        byte[] latin = "a,b\n1,Zo\u00eb\n2,\u0081\n3,x\n".getBytes(ISO_8859_1);
        assertThat(brief(read(CSV, latin))).containsExactly("skip invalid-text", "skip invalid-text", "a=3|b=x");
        assertThat(brief(read(encoded("windows-1252"), latin)))
                .containsExactly("a=1|b=Zoë", "skip invalid-text", "a=3|b=x");
        assertThat(brief(read(CSV, "a,b\n1,\u00ed\u00a0\u0080\n".getBytes(ISO_8859_1))))
                .containsExactly("skip invalid-text");
        assertThat(read(encoded("UTF-16"), "a\tb\n1\t😀\n".getBytes(UTF_16))).containsExactly("a=1|b=😀");
    }

    @Test
    void refusesARecordOrAHeaderPastTheLimits() {
        assertThat(brief(read(CSV, "a,b\n1,\"" + "x".repeat(Limits.RECORD_BYTES) + "\"\n")))
                .containsExactly("stop record-too-large");
        assertThat(brief(read(
                        CSV,
                        IntStream.rangeClosed(0, Limits.COLUMNS)
                                .mapToObj(column -> "c" + column)
                                .collect(Collectors.joining(",")))))
                .containsExactly("stop too-many-columns");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "windows-1252"})
    void readsEachRecordOfAGrowingFileOnce(String encoding) throws IOException {
        Random random = new Random(38);
        String text = "Daily list\r\n\r\nid,note\r\n"
                + IntStream.range(0, 12_000)
                        .mapToObj(id -> id + ",\"Zoë\n" + "é".repeat(id % 40) + "\"\r\n")
                        .collect(Collectors.joining());
        byte[] file = text.getBytes(Charset.forName(encoding));
        RecordReaders readers = RecordReaders.of(encoded(encoding), Reading.table("*id"));
        List<String> lines = new ArrayList<>();
        Mark mark = Mark.START;
        for (int length = 0; mark.offset() < file.length; length += length < 60 ? 1 : random.nextInt(40_000)) {
            try (TailReader reader =
                    readers.tail(new ByteArrayInputStream(file, 0, Math.min(length, file.length)), mark)) {
                lines.addAll(Reading.drain(reader));
                mark = reader.mark();
            }
        }
        assertThat(lines).hasSize(12_000).isEqualTo(read(encoded(encoding), file));
        assertThat(mark).isEqualTo(new Mark(file.length, 24_003, 12_000));
    }

    @Property(seed = "38", tries = 150)
    void readsBackWhatWasQuoted(@ForAll("values") List<String> values) {
        StringBuilder file = new StringBuilder("n,v\n");
        List<String> expected = new ArrayList<>();
        for (int row = 0; row < values.size() * 30; row++) {
            String value = values.get(row % values.size());
            file.append(row).append(",\"").append(value.replace("\"", "\"\"")).append(row % 2 == 0 ? "\"\n" : "\"\r\n");
            expected.add("n=" + row + "|v=" + value);
        }
        assertThat(read(CSV, file.toString())).isEqualTo(expected);
    }

    @Provide
    Arbitrary<List<String>> values() {
        return Arbitraries.of("\"", ",", ";", "\r", "\n", " ", "a", "é", "😀", "\\", "\0")
                .list()
                .ofMaxSize(30)
                .map(parts -> String.join("", parts))
                .list()
                .ofMaxSize(20);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "item,weight\n,kg\nA,1.5\n",
                "item,weight\n,-\nA,1.5\n",
                "name,city\n----,----\nAda,Bonn\n",
                "item;price\nText;[EUR]\nA;\nB;1,5\n",
                "at,speed\nUTC,km/h\n10:15,7\n"
            })
    void refusesARowOfUnits(String file) {
        assertThat(read(CSV, file)).last().asString().startsWith("stop units-row line 2");
    }

    @Test
    void takesUnitsForValuesWhereTheyAreThat() {
        assertThat(read(CSV, "item,unit\nA,kg\nB,g\nC,5\n")).hasSize(3).allMatch(line -> line.startsWith("item="));
        assertThat(read(CSV, "item,size\nA,(none)\nB,5\n")).containsExactly("item=A|size=(none)", "item=B|size=5");
        assertThat(read(CSV, "item,size\nA,M\nB,38\n")).containsExactly("item=A|size=M", "item=B|size=38");
        assertThat(read(CSV, "a,b\n,kg\nA,1\n", "b text")).containsExactly("a=NULL|b=kg", "a=A|b=1");
        assertThat(read(
                        new CsvFormat(null, "\"", null, "UTF-8", List.of("a", "b"), 2, false, Totals.REFUSE, null),
                        "a,b\n,kg\nA,1\n"))
                .containsExactly("a=A|b=1");
    }
}
