package io.millrace.contracts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Feeds a parser damaged copies of good input, the same ones in every run. Each must be read, or refused with a problem,
 * in little time and memory. The system property {@code millrace.damage} multiplies their number.
 */
public final class Damage {
    private static final long MOST_BYTES = 96 << 20;
    private static final Duration MOST_PROCESSOR_TIME = Duration.ofSeconds(5);
    private static final Duration HANG = Duration.ofSeconds(45);
    private static final int SHOWN_BYTES = 600;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Reads all of the input. */
    public interface Parser<T> {
        void parse(T input) throws Exception;
    }

    private final Parser<byte[]> parser;
    private final Map<String, String> faults = new TreeMap<>();
    private volatile byte[] inHand = {};

    private Damage(Parser<byte[]> parser) {
        this.parser = parser;
    }

    public static void toBytes(List<byte[]> samples, int copies, Parser<byte[]> parser) {
        Damage damage = new Damage(parser);
        int rounds = Integer.getInteger("millrace.damage", 1);
        FutureTask<Boolean> work = new FutureTask<>(() -> damage.feed(samples, copies * rounds));
        Thread thread = new Thread(work, "damage");
        thread.setDaemon(true);
        thread.start();
        try {
            boolean anyRefused = work.get(HANG.toSeconds() * rounds, TimeUnit.SECONDS);
            assertThat(damage.faults.values())
                    .as("faults, each with its first input")
                    .isEmpty();
            assertThat(anyRefused).as("some damage is noticed").isTrue();
        } catch (TimeoutException e) {
            throw new AssertionError("hangs at " + List.of(thread.getStackTrace()) + " on " + shown(damage.inHand), e);
        } catch (ExecutionException | InterruptedException e) {
            throw new AssertionError("a sample is not read: " + shown(damage.inHand), e);
        }
    }

    public static void toText(List<String> samples, int copies, Parser<String> parser) {
        toBytes(
                samples.stream().map(sample -> sample.getBytes(UTF_8)).toList(),
                copies,
                input -> parser.parse(new String(input, UTF_8)));
    }

    /** Words a refusal as the config reader does for the value of a setting. */
    public static <T> T setting(Supplier<T> parse) {
        try {
            return parse.get();
        } catch (IllegalArgumentException e) {
            // A subclass comes from a library, with a message that was not written for users.
            if (e.getClass() != IllegalArgumentException.class) {
                throw e;
            }
            throw Problem.lasting("bad-value", String.valueOf(e.getMessage()), "")
                    .exception(e);
        }
    }

    private boolean feed(List<byte[]> samples, int copies) throws Exception {
        for (byte[] sample : samples) {
            inHand = sample;
            parser.parse(sample.clone());
        }
        Mutator mutator = new Mutator(new Random(1));
        boolean anyRefused = false;
        for (int copy = 0; copy < copies; copy++) {
            inHand = mutator.damage(samples.get(copy % samples.size()));
            anyRefused |= isRefused(inHand);
        }
        return anyRefused;
    }

    private boolean isRefused(byte[] input) {
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        long time = THREADS.getCurrentThreadCpuTime();
        try {
            parser.parse(input.clone());
            return false;
        } catch (Exception | Error e) {
            String code = ProblemException.from(e).problem().code();
            if (code.equals("internal-error") || code.equals("out-of-memory")) {
                Throwable origin = e instanceof ProblemException && e.getCause() != null ? e.getCause() : e;
                String place = Stream.of(origin.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("io.millrace."))
                        .limit(2)
                        .toList()
                        .toString();
                note(origin.getClass().getName() + " at " + place, input);
            }
            return true;
        } finally {
            if (THREADS.getCurrentThreadAllocatedBytes() - bytes > MOST_BYTES) {
                note("too much memory", input);
            }
            if (THREADS.getCurrentThreadCpuTime() - time > MOST_PROCESSOR_TIME.toNanos()) {
                note("too much time", input);
            }
        }
    }

    private void note(String fault, byte[] input) {
        faults.putIfAbsent(fault, "\n" + fault + " on " + shown(input));
    }

    private static String shown(byte[] input) {
        StringBuilder text = new StringBuilder(input.length + " bytes: ");
        for (byte next : Arrays.copyOf(input, Math.min(input.length, SHOWN_BYTES))) {
            text.append(
                    next >= ' '
                            ? Character.toString(next)
                            : "\\x" + HexFormat.of().toHexDigits(next));
        }
        return text.toString();
    }
}
