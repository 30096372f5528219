package io.millrace.files.flat;

import io.millrace.files.transport.FileServer;
import io.millrace.files.transport.Transport;
import java.io.InputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** This machine's files, with a step that may throw before and after each operation, and in the middle of a write. */
record WatchedServer(Runnable step) implements FileServer {
    @Override
    public Transport connect() {
        Transport real = FileServer.LOCAL.connect();
        InvocationHandler watching = (proxy, method, arguments) -> {
            if (method.getName().equals("close")) {
                return null;
            }
            step.run();
            Object result = null;
            if (method.getName().equals("write")) {
                byte[] content = ((InputStream) arguments[1]).readAllBytes();
                Path file = Files.write(Path.of((String) arguments[0]), Arrays.copyOf(content, content.length / 2));
                step.run();
                Files.write(file, content);
            } else {
                try {
                    result = method.invoke(real, arguments);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
            }
            if (!(result instanceof InputStream)) {
                step.run();
            }
            return result;
        };
        return (Transport)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Transport.class}, watching);
    }

    @Override
    public String describe() {
        return "";
    }
}
