package io.millrace.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.millrace.contracts.Damage;
import io.millrace.stored.StoredFormat;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every {@link StoredFormat} of the product, each version of it with a fixture. */
class StoredRecordsTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    static List<Named<StoredFormat<?>>> formats() throws IllegalAccessException {
        List<Named<StoredFormat<?>>> formats = new ArrayList<>();
        for (Field field : ArchitectureTest.PRODUCT.stream()
                .flatMap(type -> type.getFields().stream())
                .filter(field -> field.getRawType().isEquivalentTo(StoredFormat.class))
                .map(field -> field.reflect())
                .toList()) {
            field.setAccessible(true);
            StoredFormat<?> format = (StoredFormat<?>) field.get(null);
            formats.add(Named.of(format.what(), format));
        }
        assertThat(formats).extracting(Named::getName).doesNotHaveDuplicates();
        return formats;
    }

    @ParameterizedTest
    @MethodSource("formats")
    <T extends Record> void readsEveryVersionWholeAndRefusesDamageAndLaterVersions(StoredFormat<T> format)
            throws Exception {
        Path newest = fixture(format, format.version());
        if (Fixtures.ADDING && !Files.exists(newest)) {
            Files.createDirectories(newest.getParent());
            Files.writeString(newest, format.write(format.type().cast(new SampleRecords().of(format.type()))) + "\n");
        }
        assertThat(newest)
                .as("a fixture; run the tests with -Dmillrace.add-fixtures")
                .exists();
        List<String> versions = new ArrayList<>();
        for (int version = 1; version <= format.version(); version++) {
            versions.add(Files.readString(fixture(format, version)));
        }
        String stored = Files.readString(newest);

        assertThat(JSON.readTree(format.write(format.read(stored)))).isEqualTo(JSON.readTree(stored));
        assertThatThrownBy(() -> format.read(stored.replaceFirst("\\d+", Integer.toString(format.version() + 1))))
                .hasMessageContainingAll("newer-format", format.what());
        Damage.toText(versions, 40, text -> format.write(format.read(text)));
    }

    private static Path fixture(StoredFormat<?> format, int version) {
        String name = format.what().toLowerCase(Locale.ROOT).replace("'", "").replace(' ', '-');
        return Fixtures.DIRECTORY.resolve("records").resolve(name + "." + version + ".json");
    }
}
