package io.millrace.console;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JSON of the API and of {@code --json} reports. */
public final class Json {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .build();

    /** A list that a caller leaves out is empty. */
    private static final ObjectMapper REQUESTS = MAPPER.copy();

    static {
        for (Class<?> collection : List.of(List.class, Set.class)) {
            REQUESTS.configOverride(collection).setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY));
        }
    }

    private Json() {}

    /** On one line. */
    public static String write(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static <A> Event<A> readEvent(String line, Class<A> answer) throws JsonProcessingException {
        return MAPPER.readValue(line, MAPPER.getTypeFactory().constructParametricType(Event.class, answer));
    }

    static <T> @Nullable T readRequest(String text, Class<T> type) throws JsonProcessingException {
        return REQUESTS.readValue(text, type);
    }
}
