package io.millrace.jdbc.mode.summary;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.fit.Canonical;
import io.millrace.jdbc.fit.Order;
import io.millrace.model.ColumnType;
import io.millrace.model.Kind;
import io.millrace.model.Row;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One column's exact figures in one group. It gathers what changes, and is then joined with what was stored. */
final class Tally {
    private static final int UNBOUNDED_PLACES = 16;

    private final Measure measure;
    private final Extreme least;
    private final Extreme greatest;
    // How many more rows have each value.
    private final Map<String, long[]> ranked = new HashMap<>();
    // How many rows have NaN or an infinity, which could not be taken out of a sum again.
    private final Map<String, Long> nonFinite = new TreeMap<>();
    private long values;
    private BigDecimal sum = BigDecimal.ZERO;

    record Stored(
            long values,
            String sum,
            Map<String, Long> nonFinite,
            @Nullable String least,
            long leastRows,
            @Nullable String greatest,
            long greatestRows) {}

    Tally(Measure measure) {
        this.measure = measure;
        this.least = new Extreme(measure.type().kind(), -1);
        this.greatest = new Extreme(measure.type().kind(), 1);
    }

    /** @param sign 1 for a row that comes, -1 for one that goes */
    void count(Row row, int sign) {
        int field = measure.field();
        if (row.isNull(field) || row.isAbsent(field)) {
            return;
        }
        values += sign;
        if (!measure.adds() && !measure.ranks()) {
            return;
        }
        String text = requireNonNull(row.text(field));
        if (measure.adds() && Order.isFinite(text)) {
            sum = sign > 0 ? sum.add(exact(text)) : sum.subtract(exact(text));
        } else if (measure.adds()) {
            countNonFinite(text, sign);
        }
        if (measure.ranks()) {
            ranked.computeIfAbsent(text, value -> new long[1])[0] += sign;
        }
    }

    void join(@Nullable Stored stored) {
        if (stored != null) {
            values += stored.values;
            sum = sum.add(new BigDecimal(stored.sum));
            stored.nonFinite.forEach(this::countNonFinite);
            least.restore(stored.least, stored.leastRows);
            greatest.restore(stored.greatest, stored.greatestRows);
        }
        ranked.forEach((value, more) -> rank(value, Math.max(more[0], 0)));
        ranked.forEach((value, more) -> rank(value, Math.min(more[0], 0)));
    }

    boolean hasLostAnExtreme() {
        return least.isLost() || greatest.isLost();
    }

    /** Every row of the group is about to be ranked again. */
    void forgetExtremes() {
        least.restore(null, 0);
        greatest.restore(null, 0);
    }

    void rank(Row row) {
        String text = measure.ranks() ? row.text(measure.field()) : null;
        if (text != null) {
            rank(text, 1);
        }
    }

    Stored stored() {
        return new Stored(
                values,
                sum.stripTrailingZeros().toString(),
                nonFinite.isEmpty() ? Map.of() : nonFinite,
                least.value(),
                least.rows(),
                greatest.value(),
                greatest.rows());
    }

    /** Null for NULL. */
    @Nullable
    String figure(Total.Aggregate aggregate, ColumnType type) {
        if (values == 0 && aggregate != Total.Aggregate.COUNT) {
            return null;
        }
        return switch (aggregate) {
            case COUNT -> Long.toString(values);
            case MIN -> Order.plain(type, requireNonNull(least.value()));
            case MAX -> Order.plain(type, requireNonNull(greatest.value()));
            case SUM -> quotient(1, type);
            case AVG -> quotient(values, type);
        };
    }

    private String quotient(long divisor, ColumnType type) {
        if (!nonFinite.isEmpty()) {
            return nonFinite.size() == 1 ? nonFinite.keySet().iterator().next() : "NaN";
        }
        BigDecimal by = BigDecimal.valueOf(divisor);
        if (type.kind() == Kind.FLOAT64) {
            return Canonical.of((divisor == 1 ? sum : sum.divide(by, MathContext.DECIMAL128)).doubleValue());
        }
        if (type.kind() == Kind.DECIMAL && type.precision() == null) {
            int places = Math.max(0, sum.stripTrailingZeros().scale()) + UNBOUNDED_PLACES;
            return sum.divide(by, places, RoundingMode.HALF_UP)
                    .stripTrailingZeros()
                    .toPlainString();
        }
        return sum.divide(by, Objects.requireNonNullElse(type.scale(), 0), RoundingMode.HALF_UP)
                .toPlainString();
    }

    private void rank(String value, long more) {
        if (more != 0 && measure.least()) {
            least.count(value, more);
        }
        if (more != 0 && measure.greatest()) {
            greatest.count(value, more);
        }
    }

    private void countNonFinite(String value, long more) {
        nonFinite.merge(value, more, Long::sum);
        nonFinite.remove(value, 0L);
    }

    // A float has many spellings, and what is added must be just what is taken away later.
    private BigDecimal exact(String text) {
        return switch (measure.type().kind()) {
            case FLOAT32 -> new BigDecimal((double) Float.parseFloat(text));
            case FLOAT64 -> new BigDecimal(Double.parseDouble(text));
            default -> new BigDecimal(text);
        };
    }
}
