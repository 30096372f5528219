package io.millrace.stored;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** JSON may leave any field out or null. A record that was read is whole only if that befell none but its nullable parts. */
final class Completeness {
    private static final ClassValue<List<Part>> PARTS = new ClassValue<>() {
        @Override
        protected List<Part> computeValue(Class<?> type) {
            return Stream.of(type.getRecordComponents())
                    .filter(component -> !component.getType().isPrimitive())
                    .map(Part::of)
                    .toList();
        }
    };

    private record Part(Method accessor, boolean nullable, boolean nullableItems) {
        static Part of(RecordComponent component) {
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            return new Part(
                    accessor,
                    component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                    component.getAnnotatedType().toString().contains(Nullable.class.getName()));
        }
    }

    private Completeness() {}

    static boolean isWhole(Record record) {
        try {
            for (Part part : PARTS.get(record.getClass())) {
                Object value = part.accessor.invoke(record);
                if (value == null ? !part.nullable : !isWhole(value, part.nullableItems)) {
                    return false;
                }
            }
            return true;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean isWhole(Object value, boolean nullableItems) {
        Object content = value instanceof Map<?, ?> map ? map.values() : value;
        if (content instanceof Collection<?> items) {
            for (Object item : items) {
                if (item == null ? !nullableItems : !isWhole(item, nullableItems)) {
                    return false;
                }
            }
        }
        return !(value instanceof Record record) || isWhole(record);
    }
}
