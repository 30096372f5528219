package io.millrace.files.transport;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HungServerTest {
    private static final int PATIENCE_MILLIS = 300;

    @TempDir
    private Path home;

    @ParameterizedTest
    @EnumSource
    void givesUpAnUploadThatTheServerStopsTaking(TestServer.Protocol protocol) throws IOException {
        try (TestServer server = new TestServer(protocol, home);
                Transport transport = connect(server)) {
            @SuppressWarnings("InputStreamSlowMultibyteRead") // Only a few socket buffers are read.
            InputStream endless = new InputStream() {
                private long given;

                @Override
                public int read() throws IOException {
                    if (++given == 100_000) {
                        server.freezeConnections();
                    }
                    return 0;
                }
            };

            assertLost(() -> transport.write(home.resolve("upload").toString(), endless));
        }
    }

    @Test
    void givesUpAnSftpSubsystemThatHangsBehindALiveServer() throws Exception {
        // To open a pipe that nobody writes to blocks.
        String pipe = home.resolve("pipe").toString();
        new ProcessBuilder("mkfifo", pipe).start().waitFor();
        try (TestServer server = new TestServer(TestServer.Protocol.SFTP, home);
                Transport transport = connect(server)) {
            assertLost(() -> transport.read(pipe, 0));
        }
    }

    private static void assertLost(ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(IOException.class).isNotInstanceOf(FileSystemException.class);
    }

    // On a busy machine the login itself may outlast so little patience.
    private static Transport connect(TestServer server) {
        return await().pollDelay(Duration.ZERO)
                .ignoreExceptions()
                .until(
                        () -> server.connection() instanceof SftpConnection sftp
                                ? new SftpLogin(sftp).open(PATIENCE_MILLIS)
                                : FtpLogin.connect((FtpConnection) server.connection(), PATIENCE_MILLIS),
                        Objects::nonNull);
    }
}
