package io.millrace.bench.soak.source;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Values that codecs tend to get wrong, among those that both PostgreSQL and MySQL hold. */
record AwkwardValues(Random random) {
    private static final List<String> TEXTS = List.of(
            "",
            " ",
            "NULL",
            "\\N",
            "\\",
            "?",
            "]]>",
            "<v a=\"1\">&amp;",
            "'; --",
            "\"",
            "a,b|c",
            "\r",
            "\r\n",
            "\n",
            "\t",
            "\u0001",
            "\u007f",
            "\u0085",
            "\u2028",
            "\uffff",
            "Ærø",
            "日本語",
            "😀",
            "=1+1",
            "plain words");
    private static final List<Double> RATIOS = List.of(0.0, 0.1, 1e-300, -1e300, Double.MAX_VALUE, 1.0 / 3);
    private static final List<String> AMOUNTS = List.of("0", "-0.0001", "9999999999999.9999", "10.5000");
    private static final List<String> TIMES = List.of(
            "1000-01-01T00:00:00", "1969-12-31T23:59:59.999999", "2027-03-14T02:30:00", "9999-12-31T23:59:59.999999");

    @Nullable
    String note() {
        return orNull(random.nextBoolean() ? pick(TEXTS) : pick(TEXTS) + pick(TEXTS) + pick(TEXTS));
    }

    @Nullable
    BigDecimal amount() {
        return orNull(random.nextBoolean() ? new BigDecimal(pick(AMOUNTS)) : BigDecimal.valueOf(random.nextInt(), 4));
    }

    @Nullable
    Double ratio() {
        return orNull(random.nextBoolean() ? pick(RATIOS) : random.nextGaussian());
    }

    @Nullable
    LocalDateTime time() {
        return orNull(LocalDateTime.parse(pick(TIMES)));
    }

    byte @Nullable [] bytes() {
        return random.nextInt(8) == 0 ? null : noise(random.nextInt(40));
    }

    /** Some are stored apart from their row, and a few are larger than a message. */
    @Nullable
    String document() {
        int chance = random.nextInt(1000);
        return chance > 30 ? note() : HexFormat.of().formatHex(noise(chance == 0 ? 150_000 : 3000));
    }

    private byte[] noise(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private <T> @Nullable T orNull(T value) {
        return random.nextInt(8) == 0 ? null : value;
    }
}
