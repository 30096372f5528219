package io.millrace.transform.dedupe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.checkpoint.Fingerprint;
import io.millrace.model.Row;
import io.millrace.model.RowBuilder;
import io.millrace.problem.Problem;
import io.millrace.state.State;
import io.millrace.stored.RowBytes;
import io.millrace.transform.memory.Keys;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives values their id: a digest of the values that founded their group. Values join the oldest group, among those with
 * the same exact columns, whose founder is similar. Groups are never dropped, so the same values always get the same id.
 */
final class Groups {
    private static final int FORMAT = 1;
    private static final int MOST_GROUPS = 20_000;
    private static final int MOST_REMEMBERED = 100_000;

    // By column name, in the order of the names; null for exact.
    private final List<@Nullable BigDecimal> shares = new ArrayList<>();
    private final int[] exact;
    private final State.Space founders;
    private final State.Space ids;
    private final Fingerprint fingerprint = new Fingerprint();
    private final RowBuilder builder = new RowBuilder();
    private final Map<ByteBuffer, List<Founder>> blocks = new HashMap<>();
    private int remembered;

    /** The letters and the allowed edits are those of its first similar column. They rule out most pairs at once. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Founder(byte[] values, long letters, int edits) {
        boolean mayResemble(Founder other) {
            return Math.max(Long.bitCount(letters & ~other.letters), Long.bitCount(other.letters & ~letters))
                    <= Math.max(edits, other.edits);
        }
    }

    Groups(Map<String, DedupeType.Agreement> match, State state) {
        Map<String, DedupeType.Agreement> sorted = new TreeMap<>(match);
        sorted.values()
                .forEach(agreement -> shares.add(
                        agreement.similar() == null ? null : agreement.similar().value()));
        this.exact = IntStream.range(0, shares.size())
                .filter(field -> shares.get(field) == null)
                .toArray();
        // Groups outlive a refresh, so that ids do. Those of other settings are of no use.
        String rules =
                FORMAT + " " + fingerprint.add(sorted.keySet() + " " + shares).takeLong();
        this.founders = state.space("founders " + rules);
        this.ids = state.space("ids " + rules);
    }

    /** Null if a value is NULL or blank, as that matches nothing. */
    @Nullable
    String idOf(Row values) {
        @Nullable String[] compared = new String[values.size()];
        for (int field = 0; field < compared.length; field++) {
            String text = values.text(field);
            String plain = text == null || shares.get(field) == null ? text : Likeness.plain(text);
            if (plain == null || plain.isBlank()) {
                return null;
            }
            compared[field] = plain;
        }
        Row row = Row.of(compared);
        byte[] key = RowBytes.of(row);
        if (exact.length == compared.length) {
            return digest(key);
        }
        byte[] known = ids.get(key);
        if (known == null) {
            known = digest(founderOf(row, key)).getBytes(UTF_8);
            ids.put(key, known);
        }
        return new String(known, UTF_8);
    }

    private byte[] founderOf(Row row, byte[] key) {
        byte[] block = RowBytes.of(row.project(exact));
        List<Founder> others = foundersIn(block);
        Founder candidate = founder(row, key);
        for (Founder other : others) {
            if (candidate.mayResemble(other) && similar(row, read(other.values()))) {
                return other.values();
            }
        }
        if (others.size() == MOST_GROUPS) {
            throw Problem.lasting(
                            "too-many-groups",
                            "more than 20,000 groups have the same values in the exact columns",
                            "Add an exact column to 'match', so that fewer rows are compared, and run 'millrace refresh'.")
                    .exception();
        }
        founders.put(place(block, others.size()), key);
        return key;
    }

    /** Oldest first. Only those that are new since the last call are read from the state. */
    private List<Founder> foundersIn(byte[] block) {
        if (remembered > MOST_REMEMBERED) {
            blocks.clear();
            remembered = 0;
        }
        List<Founder> known = blocks.getOrDefault(ByteBuffer.wrap(block), new ArrayList<>());
        // A void transaction takes the newest back.
        if (!known.isEmpty() && founders.get(place(block, known.size() - 1)) == null) {
            known.clear();
        }
        for (State.Pair pair :
                founders.scan(block, known.isEmpty() ? null : place(block, known.size() - 1), MOST_GROUPS)) {
            known.add(founder(read(pair.value()), pair.value()));
            remembered++;
        }
        if (!known.isEmpty()) {
            blocks.put(ByteBuffer.wrap(block), known);
        }
        return known;
    }

    private Founder founder(Row row, byte[] values) {
        int field = 0;
        while (shares.get(field) == null) {
            field++;
        }
        String text = requireNonNull(row.text(field));
        return new Founder(
                values,
                Likeness.letters(text),
                Likeness.allowedEdits(text.length(), requireNonNull(shares.get(field))));
    }

    private Row read(byte[] values) {
        return RowBytes.read(values, 0, values.length, builder);
    }

    private static byte[] place(byte[] block, int number) {
        return Keys.join(
                block, ByteBuffer.allocate(Integer.BYTES).putInt(number).array());
    }

    private boolean similar(Row one, Row other) {
        for (int field = 0; field < one.size(); field++) {
            BigDecimal share = shares.get(field);
            if (share != null
                    && !Likeness.reaches(requireNonNull(one.text(field)), requireNonNull(other.text(field)), share)) {
                return false;
            }
        }
        return true;
    }

    private String digest(byte[] values) {
        return fingerprint.add(values).take().toString();
    }
}
