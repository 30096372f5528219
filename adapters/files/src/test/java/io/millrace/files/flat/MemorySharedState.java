package io.millrace.files.flat;

import io.millrace.leg.Standby;
import io.millrace.problem.Problem;
import io.millrace.state.Board;
import io.millrace.state.SharedState;
import io.millrace.state.Vault;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One vault in memory. Each claim shuts the one before it out, as if that one's process had frozen. */
final class MemorySharedState implements SharedState {
    private Map<String, byte[]> committed = Map.of();
    private int claims;

    @Override
    public Vault claim(String name) {
        int claim = ++claims;
        Map<String, byte[]> items = new HashMap<>(committed);
        return new Vault() {
            @Override
            public Map<String, Long> sizes() {
                return items.keySet().stream()
                        .collect(Collectors.toMap(item -> item, item -> (long) items.get(item).length));
            }

            @Override
            public void read(String item, OutputStream into) throws IOException {
                into.write(items.get(item));
            }

            @Override
            public void append(String item, InputStream bytes) throws IOException {
                ByteArrayOutputStream joined = new ByteArrayOutputStream();
                joined.write(items.getOrDefault(item, new byte[0]));
                bytes.transferTo(joined);
                items.put(item, joined.toByteArray());
            }

            @Override
            public void delete(String item) {
                items.remove(item);
            }

            @Override
            public void commit() {
                if (claim != claims) {
                    throw Standby.because("taken over").exception();
                }
                committed = Map.copyOf(items);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public Board board() {
        throw new UnsupportedOperationException();
    }

    @Override
    public String describe() {
        return "memory";
    }

    @Override
    public List<Problem> check() {
        return List.of();
    }

    @Override
    public List<String> plan() {
        return List.of();
    }
}
