package io.millrace.files.format.xlsx;

import io.millrace.files.format.BadRecordException;
import io.millrace.files.format.Limits;
import io.millrace.files.format.grid.Cells;
import io.millrace.files.format.grid.Cells.Form;
import io.millrace.files.format.grid.Grid;
import io.millrace.files.format.text.XmlCursor;
import io.millrace.files.format.value.BadValueException;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One sheet's rows. A formula gives the result that was saved with it. */
final class SheetGrid implements Grid {
    private static final int MOST_COLUMNS = 16_384;

    private final Workbook workbook;
    private final Workbook.Sheet sheet;
    private final int skipRows;
    private final Closeable owner;
    private final XmlCursor xml;
    private final List<String> texts = new ArrayList<>();
    private final List<Form> forms = new ArrayList<>();
    private List<String> names = List.of();
    private int row;
    private long rowCharacters;
    private boolean ended;

    /** @param owner is closed with the grid */
    SheetGrid(Workbook workbook, Workbook.Sheet sheet, int skipRows, Closeable owner) throws IOException {
        this.workbook = workbook;
        this.sheet = sheet;
        this.skipRows = skipRows;
        this.owner = owner;
        this.xml = workbook.read(sheet.part());
    }

    @Override
    public boolean next(Cells cells) throws IOException {
        try {
            while (!ended && xml.nextElementIn(0)) {
                xml.renewBudget();
                if (xml.name().equals("row")) {
                    row = xml.attribute("r").isEmpty() ? row + 1 : Integer.parseInt(xml.attribute("r"));
                    if (row > skipRows) {
                        readRow(cells);
                        return true;
                    }
                }
            }
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            throw BadRecordException.ofFile(
                    "damaged-workbook",
                    place(),
                    "a cell's address or value is not valid",
                    "Open the workbook and save it again.");
        }
        ended = true;
        return false;
    }

    @Override
    public String place() {
        return "sheet " + BadRecordException.shown(sheet.name()) + ", row " + row;
    }

    @Override
    public void name(List<String> columns) {
        names = columns;
    }

    @Override
    public void close() throws IOException {
        try (owner) {
            xml.close();
        }
    }

    private void readRow(Cells cells) throws IOException {
        texts.clear();
        forms.clear();
        rowCharacters = 0;
        BadRecordException failure = null;
        int depth = xml.depth();
        while (xml.nextElementIn(depth)) {
            if (xml.name().equals("c")) {
                int column = column(xml.attribute("r"));
                while (texts.size() <= column) {
                    texts.add("");
                    forms.add(Form.BARE);
                }
                try {
                    readCell(column);
                } catch (BadValueException e) {
                    failure = failure == null
                            ? e.at(place(), column < names.size() ? names.get(column) : String.valueOf(column + 1))
                            : failure;
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
        cells.set(texts, forms);
    }

    private int column(String address) {
        int column = 0;
        for (int at = 0; at < address.length() && address.charAt(at) >= 'A' && column <= MOST_COLUMNS; at++) {
            column = column * 26 + address.charAt(at) - 'A' + 1;
        }
        column = column == 0 ? texts.size() : column - 1;
        if (column >= MOST_COLUMNS) {
            throw Limits.tooManyColumns(place());
        }
        return column;
    }

    private void readCell(int column) throws IOException {
        String type = xml.attribute("t");
        NumberStyle style = workbook.style(xml.attribute("s").isEmpty() ? 0 : Integer.parseInt(xml.attribute("s")));
        String stored = "";
        boolean formula = false;
        int depth = xml.depth();
        while (xml.nextElementIn(depth)) {
            switch (xml.name()) {
                case "v" -> stored = Workbook.unescape(xml.elementText());
                case "is" -> stored = Workbook.richText(xml);
                case "f" -> formula = true;
                default -> {}
            }
        }
        if (stored.isEmpty()) {
            if (formula && !type.equals("str")) {
                throw new BadValueException(
                        "bad-value",
                        "the cell has a formula, but no result",
                        "Open the workbook in a spreadsheet and save it, so that it is calculated.");
            }
            return;
        }
        String text = switch (type) {
            case "s" -> workbook.string(Integer.parseInt(stored));
            case "b" -> String.valueOf(Workbook.isTrue(stored));
            case "e" ->
                throw new BadValueException(
                        "bad-value",
                        "the cell holds the error " + BadRecordException.shown(stored),
                        "Correct its formula, or clear it.");
            case "", "n" -> style.text(stored.strip(), workbook.from1904());
            default -> stored;
        };
        rowCharacters += text.length();
        if (rowCharacters > Limits.RECORD_BYTES) {
            throw Limits.recordTooLarge(place(), "Split the row.");
        }
        texts.set(column, text);
        forms.set(
                column, type.isEmpty() || type.equals("n") ? style.form() : type.equals("d") ? Form.MOMENT : Form.BARE);
    }
}
