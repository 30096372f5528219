package io.millrace.postgresql.capture;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.log.TableIds;
import io.millrace.model.TableName;
import io.millrace.stored.StoredFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** Every table that targets have been told of, by its {@link TableIds id}. A position holds them packed. */
final class KnownTables {
    // A table that comes back after being forgotten is taken for new, and a target that has its rows refuses it.
    private static final int MOST_GONE = 1000;

    private final Map<String, KnownTable> tables = new LinkedHashMap<>();
    private @Nullable String packed;

    KnownTables(String text) {
        if (!text.isEmpty()) {
            try (DataInputStream in = new DataInputStream(new InflaterInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(text))))) {
                for (int count = in.readInt(); count > 0; count--) {
                    tables.put(Base64.getEncoder().encodeToString(in.readNBytes(TableIds.BYTES)), read(in));
                }
            } catch (IOException | IllegalArgumentException e) {
                throw StoredFormat.damaged("list of captured tables").exception(e);
            }
        }
    }

    Optional<KnownTable> get(TableName name) {
        return Optional.ofNullable(tables.get(TableIds.of(name)));
    }

    void put(TableName name, KnownTable table) {
        if (!table.equals(tables.put(TableIds.of(name), table))) {
            packed = null;
        }
    }

    /** Marks every other table as gone. */
    void retain(Set<TableName> captured) {
        Set<String> ids = captured.stream().map(TableIds::of).collect(Collectors.toSet());
        List<String> others =
                tables.keySet().stream().filter(id -> !ids.contains(id)).toList();
        for (String id : others) {
            if (requireNonNull(tables.get(id)).captured()) {
                tables.put(id, requireNonNull(tables.remove(id)).gone());
                packed = null;
            }
        }
        if (others.size() > MOST_GONE) {
            tables.keySet().stream()
                    .filter(id -> !ids.contains(id))
                    .limit(others.size() - (long) MOST_GONE)
                    .toList()
                    .forEach(tables::remove);
            packed = null;
        }
    }

    String packed() {
        if (packed == null) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (DataOutputStream out = new DataOutputStream(new DeflaterOutputStream(bytes))) {
                out.writeInt(tables.size());
                for (Map.Entry<String, KnownTable> table : tables.entrySet()) {
                    out.write(Base64.getDecoder().decode(table.getKey()));
                    write(out, table.getValue());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            packed = Base64.getEncoder().encodeToString(bytes.toByteArray());
        }
        return packed;
    }

    private static void write(DataOutputStream out, KnownTable table) throws IOException {
        out.writeInt(table.membership());
        out.writeInt(table.file());
        out.writeInt(table.lastNumber());
        write(out, table.writers());
        out.writeInt(table.names());
        write(out, table.keyNumbers());
        write(out, table.keyPlaces());
        for (KnownTable.Lineage lineage : List.of(table.partitions(), table.labels())) {
            out.writeInt(lineage.newest());
            out.writeInt(lineage.hash());
        }
        out.writeInt(table.announced());
    }

    private static void write(DataOutputStream out, List<Integer> numbers) throws IOException {
        out.writeShort(numbers.size());
        for (int number : numbers) {
            out.writeInt(number);
        }
    }

    private static KnownTable read(DataInputStream in) throws IOException {
        return new KnownTable(
                in.readInt(),
                in.readInt(),
                in.readInt(),
                numbers(in),
                in.readInt(),
                numbers(in),
                numbers(in),
                new KnownTable.Lineage(in.readInt(), in.readInt()),
                new KnownTable.Lineage(in.readInt(), in.readInt()),
                in.readInt());
    }

    private static List<Integer> numbers(DataInputStream in) throws IOException {
        List<Integer> numbers = new ArrayList<>();
        for (int count = in.readShort(); count > 0; count--) {
            numbers.add(in.readInt());
        }
        return numbers;
    }
}
