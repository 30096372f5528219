package io.millrace.bench.soak.plant;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Makes an object that is another in all but one method's arguments or result. */
final class Wrapping {
    private Wrapping() {}

    static <T> T wrap(Class<T> type, T real, String name, Consumer<Object[]> before, UnaryOperator<Object> after) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                    try {
                        if (!method.getName().equals(name)) {
                            return method.invoke(real, arguments);
                        }
                        before.accept(arguments);
                        return after.apply(method.invoke(real, arguments));
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                }));
    }

    static <T> T result(Class<T> type, T real, String name, UnaryOperator<Object> after) {
        return wrap(type, real, name, arguments -> {}, after);
    }
}
