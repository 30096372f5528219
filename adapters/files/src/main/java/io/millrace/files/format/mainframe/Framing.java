package io.millrace.files.format.mainframe;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.files.format.BadRecordException;
import io.millrace.files.format.CopybookFormat;
import io.millrace.files.format.CopybookFormat.Descriptor;
import io.millrace.files.format.CopybookFormat.Records;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Cuts a file into records. A length that cannot be right ends the reading, since no later record could be trusted. */
public final class Framing implements Closeable {
    private static final int WORD = 4;
    private static final int DOS_END_OF_FILE = 0x1a;
    private static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(UTF_8);
    private static final int BUFFER_BYTES = 64 << 10;
    private static final String FIX =
            "Check records, descriptor and record-length in the format, and that the file came whole and in binary mode.";

    private final InputStream source;
    private final Records records;
    private final boolean littleEndian;
    private final boolean countsItself;
    private final CodePage page;
    private final byte[] record;
    private final byte[] word = new byte[WORD];
    private int length;
    private long number;
    private long start;
    private long position;
    private long leftInBlock;

    /** @param longest the most bytes that a record has */
    public Framing(InputStream content, CopybookFormat format, CodePage page, int longest) {
        this.source = new BufferedInputStream(content, BUFFER_BYTES);
        this.records = format.records();
        this.littleEndian = format.descriptor() == Descriptor.LITTLE_ENDIAN
                || format.descriptor() == Descriptor.LITTLE_ENDIAN_DATA_ONLY;
        this.countsItself = format.descriptor() == Descriptor.IBM || format.descriptor() == Descriptor.LITTLE_ENDIAN;
        this.page = page;
        this.record = new byte[longest];
    }

    /** Reads the next record; false at the end. An unframed one gets the most bytes that it could have. */
    public boolean next() throws IOException {
        number++;
        start = position;
        boolean found = switch (records) {
            case FIXED -> fixed();
            case RDW, BDW -> variable();
            case LINES -> line();
            case UNFRAMED -> {
                source.mark(record.length);
                length = source.readNBytes(record, 0, record.length);
                yield length > 0;
            }
        };
        number -= found ? 0 : 1;
        return found;
    }

    /** Tells where an unframed record turned out to end. */
    public void endAt(int used) throws IOException {
        if (used == 0 || used > length) {
            throw wrong("the file ends inside the record, or the record is empty");
        }
        source.reset();
        source.skipNBytes(used);
        position += used;
    }

    public byte[] bytes() {
        return record;
    }

    public int length() {
        return length;
    }

    public long number() {
        return number;
    }

    /** The place in the file of a byte of the record. */
    public String place(int offset) {
        return "record " + number + " at byte " + (start + offset);
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private boolean fixed() throws IOException {
        length = read(record, record.length);
        if (length > 0 && length < record.length) {
            throw wrong("the file ends after " + length + " of the record's " + record.length + " bytes");
        }
        return length > 0;
    }

    private boolean variable() throws IOException {
        while (records == Records.BDW && leftInBlock == 0) {
            if (!readWord()) {
                return false;
            }
            // A block of more than 32,760 bytes has the first bit set, and its length in the other 31.
            leftInBlock = !littleEndian && word[0] < 0 && (word[2] != 0 || word[3] != 0 || word[0] == Byte.MIN_VALUE)
                    ? (ByteBuffer.wrap(word).getInt() & Integer.MAX_VALUE) - (countsItself ? WORD : 0)
                    : wordLength("block");
        }
        if (!readWord()) {
            if (leftInBlock > 0) {
                throw wrong("the file ends " + leftInBlock + " bytes before the end of its block");
            }
            return false;
        }
        length = wordLength("record");
        leftInBlock -= records == Records.BDW ? WORD + length : 0;
        if (length > record.length || leftInBlock < 0) {
            throw wrong("the record descriptor " + CodePage.hex(word, 0, WORD) + " gives " + length + " bytes, "
                    + (leftInBlock < 0
                            ? "more than its block has left"
                            : "and the copybook has at most " + record.length));
        }
        start = position;
        if (read(record, length) < length) {
            throw wrong("the file ends before the " + length + " bytes that the record descriptor gives");
        }
        return true;
    }

    private boolean readWord() throws IOException {
        start = position;
        int read = read(word, WORD);
        if (read > 0 && read < WORD) {
            throw wrong("the file ends inside a descriptor word");
        }
        return read > 0;
    }

    /** Little-endian writers put the length in either half. */
    private int wordLength(String of) {
        int half = littleEndian && word[0] == 0 && word[1] == 0 ? 2 : 0;
        int first = word[half] & 0xff;
        int second = word[half + 1] & 0xff;
        int given = (littleEndian ? (second << 8) | first : (first << 8) | second) - (countsItself ? WORD : 0);
        if (word[2 - half] != 0 || word[3 - half] != 0 || given < 0) {
            throw wrong(CodePage.hex(word, 0, WORD) + " is not a " + of
                    + " descriptor word, or is that of a spanned record");
        }
        return given;
    }

    /** A short line is filled with spaces, and a blank one passed over. */
    private boolean line() throws IOException {
        if (position == 0 && !page.isEbcdic()) {
            skipByteOrderMark();
        }
        int filled = 0;
        boolean blank = true;
        for (int next = source.read(); next >= 0; next = source.read()) {
            position++;
            if (page.endsLine(next) || next == '\r') {
                if (!blank) {
                    break;
                }
                filled = 0;
                start = position;
                continue;
            }
            boolean padding = next == page.space() || (!page.isEbcdic() && (next == '\t' || next == DOS_END_OF_FILE));
            blank &= padding;
            if (filled < record.length) {
                record[filled++] = (byte) next;
            } else if (!padding) {
                throw wrong("the line is longer than the copybook's " + record.length + " bytes");
            }
        }
        Arrays.fill(record, filled, record.length, page.space());
        length = record.length;
        return !blank;
    }

    /** Left in, it would shift every field of the first record. */
    private void skipByteOrderMark() throws IOException {
        source.mark(BYTE_ORDER_MARK.length);
        if (Arrays.equals(source.readNBytes(BYTE_ORDER_MARK.length), BYTE_ORDER_MARK)) {
            position = BYTE_ORDER_MARK.length;
            start = position;
        } else {
            source.reset();
        }
    }

    private int read(byte[] target, int count) throws IOException {
        int read = source.readNBytes(target, 0, count);
        position += read;
        return read;
    }

    private BadRecordException wrong(String cause) {
        return BadRecordException.ofFile("wrong-length", place(0), cause, FIX);
    }
}
