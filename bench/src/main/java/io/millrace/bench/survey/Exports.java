package io.millrace.bench.survey;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.util.Objects.requireNonNull;

import io.millrace.bench.harness.Database;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Writes the {@code visits} table in each format. */
final class Exports {
    static final String COLUMNS = "shop, ticket, guest, phone, zip, amount, day, changed, paid, note";
    static final String FIXED_WIDTH = "{type: fixed-width, unit: characters, fields: {shop: 12, ticket: 10, guest: 30,"
            + " phone: 20, zip: 5, amount: 10, day: 10, changed: 32, paid: 5, note: 24}}";
    static final String COPYBOOK = "{type: copybook, file: visits.cpy, encoding: IBM037, dates: {DAY: yyyy-MM-dd}}";

    private static final String RECORD = """
            01 VISIT.
               05 SHOP    PIC X(12).
               05 TICKET  PIC 9(10).
               05 GUEST   PIC X(30).
               05 PHONE   PIC X(20).
               05 ZIP     PIC X(5).
               05 AMOUNT  PIC S9(7)V99 COMP-3.
               05 DAY     PIC X(10).
               05 CHANGED PIC X(32).
               05 PAID    PIC X.
               05 NOTE    PIC N(24).
            """;
    private static final Charset EBCDIC = Charset.forName("IBM037");

    @FunctionalInterface
    interface Export {
        void write(Database source, Path file) throws Exception;
    }

    private Exports() {}

    static void json(Database source, Path file) throws Exception {
        Files.write(file, source.column("SELECT row_to_json(visits) FROM visits"));
    }

    static void xml(Database source, Path file) throws Exception {
        List<String> records =
                source.column("SELECT xmlelement(name visit, xmlforest(" + COLUMNS + "))::text FROM visits");
        Files.writeString(file, "<visits>\n" + String.join("\n", records) + "\n</visits>\n");
    }

    static void fixedWidth(Database source, Path file) throws Exception {
        Files.write(
                file,
                source.column(
                        "SELECT format('%-12s%10s%-30s%-20s%5s%10s%10s%-32s%5s%-24s', " + COLUMNS + ") FROM visits"));
    }

    static void xlsx(Database source, Path file) throws Exception {
        try (OutputStream out = Files.newOutputStream(file);
                Workbook workbook = new Workbook(out, "bench", null)) {
            Worksheet sheet = workbook.newWorksheet("visits");
            List<String> lines = new ArrayList<>(List.of(COLUMNS.replace(", ", "|")));
            lines.addAll(source.rows("TABLE visits"));
            for (int row = 0; row < lines.size(); row++) {
                String[] values = lines.get(row).split("\\|", -1);
                for (int column = 0; column < values.length; column++) {
                    String value = values[column];
                    if (value.equals("null")) {
                        continue;
                    }
                    // Below the header, the ticket and the amount are numbers, and the day is a date.
                    switch (row == 0 ? 0 : column) {
                        case 1, 5 -> sheet.value(row, column, new BigDecimal(value));
                        case 6 -> sheet.value(row, column, LocalDate.parse(value));
                        default -> sheet.value(row, column, value);
                    }
                }
            }
            sheet.range(1, 6, lines.size() - 1, 6).style().format("yyyy-mm-dd").set();
        }
    }

    static void copybook(Database source, Path file) throws Exception {
        Files.writeString(requireNonNull(file.getParent()).resolveSibling("visits.cpy"), RECORD);
        // The low-values that stand for NULL are tildes until the text has left PostgreSQL.
        String query = """
                SELECT rpad(shop, 12) || lpad(ticket::text, 10, '0') || coalesce(rpad(guest, 30), repeat('~', 30))
                           || coalesce(rpad(phone, 20), repeat('~', 20)) || zip,
                       coalesce(lpad((amount * 100)::int::text, 9, '0') || 'c', repeat('0', 10)),
                       format('%10s%-32s%s', day, changed, paid),
                       coalesce(rpad(note, 24), repeat('~', 24))
                FROM visits""";
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            for (String row : source.rows(query)) {
                String[] parts = row.replace('~', '\0').split("\\|", -1);
                out.write(parts[0].getBytes(EBCDIC));
                out.write(HexFormat.of().parseHex(parts[1]));
                out.write(parts[2].getBytes(EBCDIC));
                out.write(parts[3].getBytes(UTF_16BE));
            }
        }
    }
}
