package io.millrace.compare;

import static java.util.Objects.requireNonNull;

import io.millrace.model.Row;
import io.millrace.model.Table;
import io.millrace.reading.Ancestry;
import io.millrace.reading.Chunks;
import io.millrace.reading.Counterpart;
import io.millrace.reading.Rows;
import io.millrace.reading.Sums;
import io.millrace.step.Lineage;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The rows that a target's table should hold: the source's, after the steps and the target's own settings. */
final class ExpectedRows implements Rows {
    private final Rows source;
    private final Lineage lineage;
    private final Derivation derivation;
    private final Counterpart.Held held;
    private final Ancestry ancestry;

    ExpectedRows(Rows source, Lineage lineage, Derivation derivation, Counterpart.Held held) {
        this.source = source;
        this.lineage = lineage;
        this.derivation = derivation;
        this.held = held;
        this.ancestry = new Ancestry(lineage, held);
    }

    @Override
    public Table shape() {
        return held.rows().shape();
    }

    @Override
    public void scan(Consumer<Row> each) {
        derive(source::scan, each);
    }

    /** A key that a step has made cannot be looked up in the source. */
    @Override
    public void find(List<Row> keys, Consumer<Row> each) {
        ancestry.keyPlaces()
                .map(places -> keys.stream().map(key -> key.project(places)).toList())
                .ifPresentOrElse(sought -> derive(rows -> source.find(sought, rows), each), () -> scan(each));
    }

    @Override
    public Optional<Chunks> chunks(int[] key, int[] fields) {
        if (!lineage.acting().isEmpty()) {
            return Optional.empty();
        }
        return source.chunks(inSource(key), inSource(fields)).map(chunks -> new Chunks() {
            @Override
            public String method() {
                return chunks.method();
            }

            @Override
            public Sums sums() {
                return chunks.sums();
            }

            @Override
            public void scan(BitSet chosen, Consumer<Row> each) {
                derive(rows -> chunks.scan(chosen, rows), each);
            }
        });
    }

    private void derive(Consumer<Consumer<Row>> reading, Consumer<Row> each) {
        derivation.run(
                reading,
                change ->
                        each.accept(requireNonNull(held.placing().apply(change).after())));
    }

    private int[] inSource(int[] fields) {
        return Arrays.stream(fields)
                .map(field -> source.shape()
                        .indexOf(requireNonNull(
                                ancestry.origin(shape().columns().get(field).name()))))
                .toArray();
    }
}
