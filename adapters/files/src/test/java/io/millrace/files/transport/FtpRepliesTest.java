package io.millrace.files.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.problem.ProblemException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.FileSystemException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replies that other servers than vsftpd give. */
class FtpRepliesTest {
    private ServerSocket control;
    private ServerSocket data;

    @BeforeEach
    void listen() throws IOException {
        control = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
        data = new ServerSocket(0, 1, control.getInetAddress());
    }

    @AfterEach
    void close() throws IOException {
        control.close();
        data.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        530 Sorry, the maximum number of clients (3) from your host are already connected. | false
        530 Login incorrect.                                                               | true
        530 Too many failed logins.                                                        | true
        """)
    void waitsForAServerThatIsFull(String reply, boolean lasting) {
        assertThatThrownBy(() -> connect("PASS", reply))
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        failure -> assertThat(failure.lasting()).isEqualTo(lasting))
                .hasMessageContaining(reply);
    }

    @Test
    void takesNoFilesFoundForAnEmptyDirectory() throws IOException {
        try (Transport transport = connect("LIST", "550 No files found.")) {
            assertThat(transport.list("in", name -> true)).isEmpty();
        }
    }

    @Test
    void takesNoOtherRefusalForOne() {
        try (Transport transport = connect("LIST", "550 Permission denied.")) {
            assertThatThrownBy(() -> transport.list("in", name -> true)).isInstanceOf(FileSystemException.class);
        }
    }

    private Transport connect(String command, String reply) {
        Map<String, String> usual = Map.of(
                "USER", "331 Password?",
                "PWD", "257 \"/\"",
                "SYST", "215 UNIX Type: L8",
                "PASV", "227 (127,0,0,1," + data.getLocalPort() / 256 + "," + data.getLocalPort() % 256 + ")");
        var unused = CompletableFuture.runAsync(
                () -> {
                    try (Socket client = control.accept()) {
                        PrintWriter out = new PrintWriter(client.getOutputStream(), false, UTF_8);
                        BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
                        out.append("220 Ready\r\n").flush();
                        for (String line = in.readLine(); line != null; line = in.readLine()) {
                            String word = line.replaceFirst(" .*", "");
                            out.append((word.equals(command) ? reply : usual.getOrDefault(word, "200 Done")) + "\r\n")
                                    .flush();
                        }
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                task -> new Thread(task).start());
        return new FtpConnection("ftp://127.0.0.1:" + control.getLocalPort(), "partner", null, null, null).connect();
    }
}
