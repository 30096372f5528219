package io.millrace.files.transport;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;

/** Gives up a write that the other end does not take. A socket's own timeout covers only reads. */
class ImpatientSocket extends Socket {
    private final int millis;

    ImpatientSocket(int millis) {
        this.millis = millis;
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        OutputStream plain = super.getOutputStream();
        Patience patience = new Patience(this, millis);
        return new FilterOutputStream(plain) {
            @Override
            public void write(byte[] bytes, int start, int length) throws IOException {
                patience.begin();
                try {
                    out.write(bytes, start, length);
                } finally {
                    patience.end();
                }
            }
        };
    }
}
