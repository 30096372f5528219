package io.millrace.console;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.millrace.console.http.Refusal;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Reads the requests of calls. They go on to the legs' threads, so none may hold a null that its type rules out. */
final class Requests {
    private Requests() {}

    static <R> R read(String body, Class<R> type) {
        try {
            R request = Json.readRequest(body.isBlank() ? "{}" : body, type);
            if (request == null) {
                throw new Refusal(HTTP_BAD_REQUEST, "Send a JSON object.");
            }
            requireWhole("request", request);
            return request;
        } catch (JsonProcessingException e) {
            throw new Refusal(HTTP_BAD_REQUEST, "The request is not understood: " + e.getOriginalMessage());
        }
    }

    private static void requireWhole(String name, @Nullable Object value) {
        if (value == null) {
            throw new Refusal(HTTP_BAD_REQUEST, "Give a value for '" + name + "'.");
        }
        if (value instanceof Collection<?> items) {
            items.forEach(item -> requireWhole(name, item));
        } else if (value instanceof Record) {
            for (RecordComponent part : value.getClass().getRecordComponents()) {
                if (!part.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                    requireWhole(part.getName(), valueOf(part, value));
                }
            }
        }
    }

    private static @Nullable Object valueOf(RecordComponent part, Object whole) {
        try {
            return part.getAccessor().invoke(whole);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("a request's records must be public", e);
        }
    }
}
