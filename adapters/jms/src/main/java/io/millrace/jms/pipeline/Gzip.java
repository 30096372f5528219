package io.millrace.jms.pipeline;

import io.millrace.problem.Problem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The compressed form of a message between two legs. Queues may hold both forms, as after a change of the setting. */
final class Gzip {
    private static final int BUFFER_BYTES = 1 << 14;

    private Gzip() {}

    static byte[] pack(byte[] body) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new Quick(packed)) {
            out.write(body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    /** What is not sound gzip comes back as it is, for the XML reader to judge. */
    static byte[] unpack(byte[] body) {
        return unpack(
                body, (int) Math.min(Integer.MAX_VALUE - 8, Runtime.getRuntime().maxMemory() / 4));
    }

    static byte[] unpack(byte[] body, int mostBytes) {
        if (body.length == 0 || body[0] != (byte) GZIPInputStream.GZIP_MAGIC) {
            return body;
        }
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(body), BUFFER_BYTES)) {
            byte[] unpacked = in.readNBytes(mostBytes);
            if (in.read() >= 0) {
                throw Problem.lasting(
                                "message-too-large",
                                "a compressed message holds more than a quarter of Java's heap",
                                "Give Millrace more, as in JAVA_OPTS=-Xmx2g, and start it again. Nothing was lost.")
                        .exception();
            }
            return unpacked;
        } catch (IOException e) {
            return body;
        }
    }

    private static final class Quick extends GZIPOutputStream {
        Quick(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
