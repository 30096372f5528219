package io.millrace.mysql.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.model.TableName;
import io.millrace.stored.StoredFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** Every table that is or was followed. A position holds them as JSON, deflated, in Base64. */
final class KnownTables {
    private static final int MOST_GONE = 1000;
    private static final StoredFormat<Stored> FORMAT = new StoredFormat<>("list of captured tables", 1, Stored.class);

    private final Map<TableName, KnownTable> tables = new LinkedHashMap<>();
    private @Nullable String packed;

    record Stored(Map<String, KnownTable> tables) {}

    KnownTables(String text) {
        if (!text.isEmpty()) {
            try (InputStream in = new InflaterInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(text)))) {
                FORMAT.read(new String(in.readAllBytes(), UTF_8))
                        .tables
                        .forEach((name, table) -> tables.put(TableName.parse(name), table));
            } catch (IOException | IllegalArgumentException e) {
                throw StoredFormat.damaged("list of captured tables").exception(e);
            }
        }
    }

    boolean follows(TableName name) {
        return tables.containsKey(name) && !tables.get(name).gone;
    }

    boolean has(TableName name) {
        return tables.containsKey(name);
    }

    Set<TableName> followed() {
        return tables.keySet().stream().filter(this::follows).collect(Collectors.toCollection(TreeSet::new));
    }

    /** A followed table, to be read only. */
    KnownTable get(TableName name) {
        return requireNonNull(tables.get(name));
    }

    /** A followed table, to be changed before the next position is written. */
    KnownTable edit(TableName name) {
        packed = null;
        return get(name);
    }

    /** Follows the table with no past. */
    void begin(TableName name) {
        tables.remove(name);
        tables.put(name, new KnownTable());
        packed = null;
    }

    void end(TableName name) {
        begin(name);
        get(name).gone = true;
        List<TableName> gone =
                tables.keySet().stream().filter(other -> !follows(other)).toList();
        gone.subList(0, Math.max(0, gone.size() - MOST_GONE)).forEach(tables::remove);
    }

    Optional<TableName> ignoringCase(TableName name) {
        return has(name)
                ? Optional.of(name)
                : tables.keySet().stream()
                        .filter(other -> other.toString().equalsIgnoreCase(name.toString()))
                        .findFirst();
    }

    String packed() {
        if (packed == null) {
            Map<String, KnownTable> named = new LinkedHashMap<>();
            tables.forEach((name, table) -> named.put(name.toString(), table));
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (OutputStream out = new DeflaterOutputStream(bytes)) {
                out.write(FORMAT.write(new Stored(named)).getBytes(UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            packed = Base64.getEncoder().encodeToString(bytes.toByteArray());
        }
        return packed;
    }
}
