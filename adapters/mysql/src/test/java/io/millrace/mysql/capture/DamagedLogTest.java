package io.millrace.mysql.capture;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.contracts.Damage;
import io.millrace.jdbc.log.ShippedCapture;
import io.millrace.jdbc.log.StartPoint;
import io.millrace.jdbc.log.StartPoints;
import io.millrace.jdbc.log.TableSelection;
import io.millrace.leg.Source;
import io.millrace.leg.Start;
import io.millrace.model.Batch;
import io.millrace.mysql.local.Flavor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The logs are what each kind of server wrote for every-type.sql. Checksums are made right, so that damage gets past them. */
class DamagedLogTest {
    private static final int MAGIC = 4;
    private static final int HEADER = 19;
    private static final int LENGTH_AT = 9;
    private static final int CHECKSUM = 4;
    // Table maps, and inserts and updates of both servers.
    private static final Set<Byte> DAMAGED = Set.of((byte) 19, (byte) 23, (byte) 24, (byte) 30, (byte) 31);

    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource
    void tableMapsAndValues(Flavor flavor) throws Exception {
        List<byte[]> events;
        try (InputStream log = getClass().getResourceAsStream(flavor.name().toLowerCase(Locale.ROOT) + ".binlog")) {
            events = events(log.readAllBytes());
        }
        for (int index = 0; index < events.size(); index++) {
            byte[] event = events.get(index);
            if (DAMAGED.contains(event[4])) {
                int damaged = index;
                Damage.toBytes(List.of(Arrays.copyOfRange(event, HEADER, event.length)), 60, body -> {
                    List<byte[]> log = new ArrayList<>(events);
                    log.set(
                            damaged,
                            ByteBuffer.allocate(HEADER + body.length)
                                    .put(event, 0, HEADER)
                                    .put(body)
                                    .array());
                    read(log);
                });
            }
        }
    }

    private void read(List<byte[]> events) throws IOException {
        Files.write(directory.resolve("binlog.000001"), file(events));
        ShippedCapture capture = new ShippedCapture(
                directory,
                TableSelection.parse(List.of("*.*"), List.of()),
                new StartPoints(StartPoint.LOAD, Map.of()),
                directory.resolve("scratch"));
        try (Source source = new ShippedDefinition(capture).source()) {
            source.open(Start.at(null));
            while (source.poll(Duration.ZERO).map(Batch::caughtUpTo).isEmpty()) {
                assertThat(source.report().loads()).isEmpty();
            }
        }
    }

    /** Without their checksums. */
    private static List<byte[]> events(byte[] file) {
        List<byte[]> events = new ArrayList<>();
        ByteBuffer in = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = MAGIC; at < file.length; at += in.getInt(at + LENGTH_AT)) {
            events.add(Arrays.copyOfRange(file, at, at + in.getInt(at + LENGTH_AT) - CHECKSUM));
        }
        // The last names the next file.
        return events.subList(0, events.size() - 1);
    }

    private static byte[] file(List<byte[]> events) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.writeBytes(new byte[] {(byte) 0xFE, 'b', 'i', 'n'});
        for (byte[] event : events) {
            ByteBuffer whole = ByteBuffer.allocate(event.length + CHECKSUM)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(event);
            whole.putInt(LENGTH_AT, whole.limit()).putInt(LENGTH_AT + Integer.BYTES, file.size() + whole.limit());
            CRC32 checksum = new CRC32();
            checksum.update(whole.array(), 0, event.length);
            file.writeBytes(whole.putInt((int) checksum.getValue()).array());
        }
        return file.toByteArray();
    }
}
