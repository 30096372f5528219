package io.millrace.endtoend;

import io.millrace.jdbc.ownership.Locks;
import io.millrace.problem.ProblemException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** A database's locks as a process sees them that can be frozen: its lease session then says nothing. */
final class Freezer implements Locks {
    private final Locks real;
    private volatile CountDownLatch thawed = new CountDownLatch(0);

    Freezer(Locks real) {
        this.real = real;
    }

    void freeze() {
        thawed = new CountDownLatch(1);
    }

    void thaw() {
        thawed.countDown();
    }

    @Override
    public Connection connect(Duration silence) {
        Connection session = real.connect(silence);
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    thawed.await();
                    try {
                        return method.invoke(session, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    @Override
    public boolean tryLock(Connection session, String name) throws SQLException {
        return real.tryLock(session, name);
    }

    @Override
    public void unlock(Connection session, String name) throws SQLException {
        real.unlock(session, name);
    }

    @Override
    public boolean endHolder(Connection session, String name) throws SQLException {
        return real.endHolder(session, name);
    }

    @Override
    public ProblemException failure(String doing, SQLException cause) {
        return real.failure(doing, cause);
    }
}
