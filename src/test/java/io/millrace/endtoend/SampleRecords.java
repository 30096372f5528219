package io.millrace.endtoend;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a record with a value in as many fields as its constructor allows. */
final class SampleRecords {
    private static final int ATTEMPTS = 1000;

    private final Random random = new Random(1);

    Object of(Type type) throws ReflectiveOperationException {
        if (type instanceof ParameterizedType generic) {
            Type[] parts = generic.getActualTypeArguments();
            Class<?> raw = (Class<?>) generic.getRawType();
            if (Map.class.isAssignableFrom(raw)) {
                return new TreeMap<>(Map.of(of(parts[0]), of(parts[1])));
            }
            return Set.class.isAssignableFrom(raw) ? new LinkedHashSet<>(Set.of(of(parts[0]))) : List.of(of(parts[0]));
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isEnum()) {
            return plain.getEnumConstants()[0];
        }
        if (plain.isArray()) {
            Object array = Array.newInstance(plain.getComponentType(), 1);
            Array.set(array, 0, of(plain.getComponentType()));
            return array;
        }
        return switch (plain.getSimpleName()) {
            case "String", "Object" ->
                List.of("text", "int32", "6f1c0e52", "0/16B3748").get(random.nextInt(4));
            case "long", "Long" -> random.nextLong(1, 100);
            case "int", "Integer" -> random.nextInt(1, 10);
            case "byte" -> (byte) 1;
            case "double", "Double" -> 1.5;
            case "boolean", "Boolean" -> true;
            case "char" -> ',';
            default -> plain.isRecord() ? record(plain) : bean(plain);
        };
    }

    private Object record(Class<?> type) throws ReflectiveOperationException {
        RecordComponent[] components = type.getRecordComponents();
        Constructor<?> constructor = type.getDeclaredConstructor(
                Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        constructor.setAccessible(true);
        for (int attempt = 0; ; attempt++) {
            Object[] values = new Object[components.length];
            for (int index = 0; index < values.length; index++) {
                boolean leftOut = components[index].getAnnotatedType().isAnnotationPresent(Nullable.class)
                        && random.nextInt(ATTEMPTS) < attempt;
                values[index] = leftOut ? null : of(components[index].getGenericType());
            }
            try {
                return constructor.newInstance(values);
            } catch (InvocationTargetException refused) {
                if (attempt == ATTEMPTS) {
                    throw refused;
                }
            }
        }
    }

    private Object bean(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        Object bean = constructor.newInstance();
        for (Field field : type.getFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                field.set(bean, of(field.getGenericType()));
            }
        }
        return bean;
    }
}
