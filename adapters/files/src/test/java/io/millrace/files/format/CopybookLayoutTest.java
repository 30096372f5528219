package io.millrace.files.format;

import static io.millrace.files.format.Reading.brief;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.files.format.CopybookFormat.DependingOn;
import io.millrace.files.format.CopybookFormat.Descriptor;
import io.millrace.files.format.CopybookFormat.Occurs;
import io.millrace.files.format.CopybookFormat.Records;
import io.millrace.files.format.CopybookFormat.Redefines;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopybookLayoutTest {
    private static final String VARIABLE =
            "01 R. 05 ID PIC X. 05 N PIC 9. 05 E PIC X OCCURS 0 TO 3 DEPENDING ON N. 05 LAST PIC X.";
    private static final String SEGMENTS = """
        01 R.
           05 KIND PIC X.
           05 POLICY. 10 POL-NO PIC 99.
           05 DRIVER REDEFINES POLICY. 10 NAME PIC XX.
           05 CLAIM REDEFINES POLICY. 10 AMOUNT PIC S9(3) COMP-3.
           05 TRAILER REDEFINES POLICY PIC XX.
        """;

    @Test
    void readsCardsWithSequenceNumbersCommentsAndLabels() {
        String cards = Stream.of(
                        "000100 01  REC.",
                        "000200* 05 OLD PIC X.",
                        "CHG001     05  :PFX:-FLAG PIC X",
                        "000400         VALUE SPACE.",
                        "000500         88  IS-SET VALUES 'Y', 'A.B'.",
                        "       SKIP1",
                        "000600     05  FILLER PIC X.",
                        "000700     05  AMO",
                        "000800-        UNT pic 9v9.")
                .map(line -> String.format(Locale.ROOT, "%-72sCOPY0001\r\n", line))
                .collect(Collectors.joining());
        assertThat(new CopybookFixture(cards).read("'Y 15'")).containsExactly("PFX_FLAG=Y|AMOUNT=1.5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        01 R. 05 A PIC X 05 B PIC X.                    | a period may be missing
        01 R. 05 A PIC X VALUE SPACE 05 B. 10 C PIC X.  | a period may be missing
        01 R. 05 A PIC X. 88 Y VALUE 1 05 B PIC X.      | no period
        01 R. 05 A.                                     | neither a picture nor fields
        01 R. COPY OTHER.                               | not a level number
        01 R. 05 A PIC X. 05 B REDEFINES C PIC X.       | not the item before it
        01 R. 05 A PIC X(9999) OCCURS 9999.             | larger than 16MB
        01 R. 05 A PIC X OCCURS 5000.                   | more than 4096 columns
        01 R. 05 A PIC X OCCURS 2 DEPENDING ON N.       | no field N
        """)
    void refusesACopybookThatItWouldMisread(String source, String cause) {
        assertThatThrownBy(() -> new CopybookFixture(source).read("")).hasMessageContaining(cause);
    }

    @Test
    void laterFieldsKeepTheirPlaceAfterDependingOn() {
        CopybookFixture copybook = new CopybookFixture(VARIABLE);
        assertThatThrownBy(() -> copybook.read("")).hasMessageContaining("depending-on: shrink");
        copybook.dependingOn = DependingOn.SHRINK;
        assertThat(brief(copybook.read("'a1xZ  b4xxxZ'")))
                .containsExactly("ID=a|N=1|E_1=x|E_2=NULL|E_3=NULL|LAST=Z", "skip bad-count");
        copybook.dependingOn = DependingOn.FULL;
        copybook.occurs.put("E", Occurs.parse("one-column"));
        assertThat(copybook.read("'a2xy?Z'")).containsExactly("ID=a|N=2|E=xy|LAST=Z");
    }

    @Test
    void makesChildTablesOfNestedOccurs() {
        CopybookFixture copybook = new CopybookFixture("""
            01 R. 05 ID PIC X. 05 N PIC 9.
              05 OUTER OCCURS 2 DEPENDING ON N. 10 M PIC 9. 10 INNER PIC X OCCURS 3 DEPENDING ON M. 10 ID PIC X.
              05 SCORE PIC 9 OCCURS 2.""");
        copybook.records = Records.UNFRAMED;
        copybook.occurs.put("OUTER", new Occurs(Occurs.Style.TABLE, "o", "seq"));
        copybook.occurs.put("INNER", Occurs.parse("table"));
        copybook.occurs.put("SCORE", Occurs.parse("one-column"));
        assertThat(copybook.read("'a20p2xyq12b034'", "*ID"))
                .containsExactly(
                        "ID=a|N=2|SCORE=[1,2]",
                        "o: t_ID=a|seq=1|M=0|ID=p",
                        "o: t_ID=a|seq=2|M=2|ID=q",
                        "inner: t_ID=a|seq=2|inner_seq=1|INNER=x",
                        "inner: t_ID=a|seq=2|inner_seq=2|INNER=y",
                        "ID=b|N=0|SCORE=[3,4]");
        assertThatThrownBy(() -> copybook.read("")).hasMessageContaining("needs the key of its parent");
    }

    @Test
    void addsSlackBytesForSync() {
        CopybookFixture copybook = new CopybookFixture(
                "01 R. 05 A PIC X. 05 G OCCURS 2. 10 B PIC X. 10 C PIC S9(9) COMP SYNC. 10 D PIC X. 05 E PIC X.");
        assertThat(copybook.read("'ab' EEEE 00000001 'dB' EEEE 00000002 'De'"))
                .containsExactly("A=a|B_1=b|C_1=1|D_1=d|B_2=B|C_2=2|D_2=D|E=e");
        assertThat(new CopybookFixture("01 R. 05 G OCCURS 2. 10 C PIC S9(4) COMP SYNC. 10 D PIC X. 05 E PIC X.")
                        .read("0001 'a' EE 0002 'b' EE 'e'"))
                .containsExactly("C_1=1|D_1=a|C_2=2|D_2=b|E=e");
    }

    @Test
    void choosesARedefinitionByItsCondition() {
        CopybookFixture copybook = new CopybookFixture(
                "01 R. 05 G OCCURS 2. 10 A PIC XX. 10 B REDEFINES A PIC 9 COMP-3. 10 T PIC 9. 05 Z PIC X.");
        assertThatThrownBy(() -> copybook.read("")).hasMessageContaining("nothing says which applies");
        copybook.when("A", null, null, null);
        copybook.when("B", "row.T == 2", null, null);
        assertThat(copybook.read("'ab1' 7F00 '2z'")).containsExactly("B_1=NULL|A_1=ab|T_1=1|B_2=7|A_2=NULL|T_2=2|Z=z");
    }

    @Test
    void readsTheFirstViewOfPlainCharactersWithoutARule() {
        assertThat(new CopybookFixture("01 R. 05 D PIC X(4). 05 P REDEFINES D. 10 Y PIC 99. 10 M PIC 99.")
                        .read("'2401'"))
                .containsExactly("D=2401");
    }

    @Test
    void childSegmentsInheritTheKeysOfTheirAncestors() {
        assertThat(brief(segments().read("'P01DalDboC' 005C 'P02DcyT99X  '", "*POL-NO")))
                .containsExactly(
                        "policy: KIND=P|POL_NO=1",
                        "driver: POL_NO=1|KIND=D|NAME=al",
                        "driver: POL_NO=1|KIND=D|NAME=bo",
                        "claim: POL_NO=1|NAME=bo|claim_seq=1|KIND=C|AMOUNT=5",
                        "policy: KIND=P|POL_NO=2",
                        "driver: POL_NO=2|KIND=D|NAME=cy",
                        "skip no-variant");
    }

    @Test
    void neverGivesAChildToTheWrongParent() {
        assertThat(brief(segments().read("'P01DalPxxDboP03C' 005C", "*POL_NO")))
                .containsExactly(
                        "policy: KIND=P|POL_NO=1",
                        "driver: POL_NO=1|KIND=D|NAME=al",
                        "skip bad-number",
                        "skip no-parent",
                        "policy: KIND=P|POL_NO=3",
                        "skip no-parent");
    }

    @Test
    void treatsSeveralRecordsAsRedefinitions() {
        CopybookFixture copybook =
                new CopybookFixture("01 HEAD. 05 T PIC X. 05 D PIC 9. 01 BODY. 05 T PIC X. 05 V PIC XXX.");
        copybook.records = Records.LINES;
        copybook.when("HEAD", "row.T == 'H'", "head", null);
        copybook.when("BODY", "row.T == 'B'", null, null);
        assertThat(copybook.read("'H1' 0D25 'Bab' 15")).containsExactly("head: T=H|D=1", "T=B|V=ab");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        RDW | IBM                     | 00070000 'a0Z' 00080000 'b1xZ'                            | 2
        RDW | DATA_ONLY               | 00030000 'a0Z' 00040000 'b1xZ'                            | 2
        RDW | LITTLE_ENDIAN           | 07000000 'a0Z' 08000000 'b1xZ'                            | 2
        RDW | LITTLE_ENDIAN_DATA_ONLY | 00000300 'a0Z' 00000400 'b1xZ'                            | 2
        BDW | IBM                     | 00120000 00070000 'a0Z' 00070000 'b0Z' 8000000B 00070000 'c0Z' | 3
        RDW | IBM                     | 00070000 'a0'                                             | stop wrong-length
        RDW | IBM                     | 00FF0000 'a0Z'                                            | stop wrong-length
        RDW | IBM                     | 00070100 'a0Z'                                            | stop wrong-length
        RDW | IBM                     | 00020000                                                  | stop wrong-length
        RDW | IBM                     | 00070000 'a1Z'                                            | skip wrong-length
        RDW | IBM                     | 00080000 'a0xZ'                                           | skip wrong-length
        BDW | IBM                     | 000A0000 00070000 'a0Z'                                   | stop wrong-length
        BDW | IBM                     | 00120000 00070000 'a0Z'                                   | stop wrong-length
        """)
    void readsDescriptorWordsAndRefusesWrongLengths(
            Records records, Descriptor descriptor, String data, String outcome) {
        CopybookFixture copybook = new CopybookFixture(VARIABLE);
        copybook.records = records;
        copybook.descriptor = descriptor;
        List<String> lines = brief(copybook.read(data));
        assertThat(lines.stream()
                        .filter(line -> !line.endsWith("LAST=Z"))
                        .findFirst()
                        .orElse(String.valueOf(lines.size())))
                .isEqualTo(outcome);
    }

    @Test
    void passesOverWhatEditorsAddToLines() {
        CopybookFixture copybook = new CopybookFixture("01 R. 05 A PIC X(2). 05 B PIC X(4).");
        copybook.records = Records.LINES;
        copybook.encoding = "ISO-8859-1";
        assertThat(copybook.read("EFBBBF 616263 0D0A 202009 0D0A 206465 0D0A 1A"))
                .containsExactly("A=ab|B=c", "A= d|B=e");
    }

    @Test
    void refusesAFixedRecordThatIsCutOff() {
        assertThat(brief(new CopybookFixture("01 V PIC XX.").read("'abc'")))
                .containsExactly("V=ab", "stop wrong-length");
    }

    private static CopybookFixture segments() {
        CopybookFixture copybook = new CopybookFixture(SEGMENTS);
        copybook.when("POLICY", "row.KIND == 'P'", "policy", null);
        copybook.when("DRIVER", "row.KIND == 'D'", "driver", "policy", "NAME");
        copybook.when("CLAIM", "row.KIND == 'C'", "claim", "driver");
        copybook.redefines.put("TRAILER", new Redefines("row.KIND == 'T'", null, null, List.of(), null, true));
        return copybook;
    }

    @Test
    void alignsEachKindOfSynchronizedFieldAsIbmDoes() {
        assertThat(new CopybookFixture("01 R. 05 A PIC X(3). 05 G. 10 B PIC S9(18) COMP SYNC. 05 C PIC X."
                                + " 05 D COMP-2 SYNC. 05 E PIC X. 05 F PIC S9(3) COMP-3 SYNC.")
                        .read("'abc' ff 0000000000000007 'c' ffffff 4110000000000000 'e' 012c"))
                .singleElement()
                .asString()
                .matches("A=abc\\|B=7\\|C=c\\|D=1(\\.0)?\\|E=e\\|F=12");
    }
}
