package io.ordertimeout.adapter.persistence.standalone;

import io.ordertimeout.adapter.persistence.database.Bulkhead;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * Makes H2 survive a crash, which no setting of its own does. Only this class and {@link EmbeddedCompaction} use H2's internals.
 *
 * <p>H2's commit returns before it writes. And when H2 does write, it saves its tables and undo logs one after another,
 * so a transaction that runs meanwhile can come back half done. So transactions run one at a time, each is written and
 * synced as it commits, and H2's background writer is off.
 *
 * <p>When a write fails, as on a full disk, H2 closes the file. The next connection opens it again, as after a crash.
 */
final class EmbeddedDurability implements AutoCloseable {

    /** H2 keeps dead pages for 45 s in case their successors are not on disk yet. Here they always are. */
    private static final int KEEP_DEAD_PAGES_MILLIS = 200;

    /** H2 closes the file with its last connection, so this holds one. */
    private record OpenFile(Connection keepsItOpen, Database engine, MVStore store) {
        static OpenFile of(DataSource connections) throws SQLException {
            Connection connection = connections.getConnection();
            MVStore store = storeOf(connection);
            store.setAutoCommitDelay(0);
            store.setRetentionTime(KEEP_DEAD_PAGES_MILLIS);
            return new OpenFile(connection, engineOf(connection), store);
        }
    }

    private final DataSource connections;
    private volatile OpenFile open;
    private boolean forgotten;
    private boolean closed;
    private final Bulkhead oneAtATime = new Bulkhead(1);
    private volatile CompletableFuture<Boolean> latestCommit = CompletableFuture.completedFuture(true);
    private final EmbeddedCompaction compaction = new EmbeddedCompaction();

    EmbeddedDurability(DataSource connections) throws SQLException {
        this.connections = connections;
        this.open = OpenFile.of(connections);
    }

    /** The source of a pool's connections. It opens the file again after a failed write. */
    DataSource reopeningConnections() {
        return new DelegatingDataSource(connections) {
            @Override
            public Connection getConnection() throws SQLException {
                return connect(connections);
            }
        };
    }

    /** The same connections, on which transactions take turns, and no commit or read returns before it is on disk. */
    DataSource durable(DataSource source) {
        return new DelegatingDataSource(source) {
            @Override
            public Connection getConnection() throws SQLException {
                return (Connection) Proxy.newProxyInstance(
                        getClass().getClassLoader(),
                        new Class<?>[] {Connection.class},
                        new DurableConnection(source.getConnection()));
            }
        };
    }

    /** Takes its turn when auto-commit goes off, and gives it up when that is on again. */
    private final class DurableConnection implements InvocationHandler {
        private final Connection connection;
        private boolean hasTurn;
        private boolean hadTurn;

        DurableConnection(Connection connection) {
            this.connection = connection;
        }

        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            switch (method.getName()) {
                case "setAutoCommit" -> setAutoCommit((boolean) arguments[0]);
                case "commit" -> commit(connection);
                case "close" -> close();
                default -> {
                    try {
                        return method.invoke(connection, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                }
            }
            return null;
        }

        private void setAutoCommit(boolean on) throws SQLException {
            if (!on && !hasTurn) {
                oneAtATime.enter();
                hasTurn = true;
                hadTurn = true;
            }
            connection.setAutoCommit(on);
            if (on) {
                endTurn();
            }
        }

        private void close() throws SQLException {
            try (connection) {
                if (!hadTurn) {
                    awaitLatestCommit(connection);
                }
            } finally {
                endTurn();
            }
        }

        private void endTurn() {
            if (hasTurn) {
                hasTurn = false;
                oneAtATime.leave();
            }
        }
    }

    private synchronized Connection connect(DataSource source) throws SQLException {
        // A pool's thread may still be connecting, and would keep the file locked for as long as this JVM runs.
        if (closed) {
            throw new SQLException("The embedded database has been closed");
        }
        reopenIfClosed();
        Connection connection = connectOrCloseFile(source);
        if (!storeOf(connection).equals(open.store())) {
            connection.close();
            throw new SQLException("A failed write has closed the file");
        }
        return connection;
    }

    /**
     * A late failure on a connection from before a reopening makes H2 forget the file that is open now, and so run into our
     * own lock on it. Then it must be closed, for the next connection to open it again.
     */
    private Connection connectOrCloseFile(DataSource source) throws SQLException {
        try {
            return source.getConnection();
        } catch (SQLException e) {
            if (e.getErrorCode() == H2DriverSettings.FILE_LOCKED) {
                open.store().closeImmediately();
            }
            throw e;
        }
    }

    private void reopenIfClosed() throws SQLException {
        if (open.store().isClosed()) {
            if (!forgotten) {
                // Until then, H2 leads each new connection to the closed file.
                open.engine().shutdownImmediately();
                forgotten = true;
            }
            open = OpenFile.of(connections);
            forgotten = false;
        }
    }

    private void commit(Connection connection) throws SQLException {
        MVStore file = storeOf(connection);
        CompletableFuture<Boolean> synced = new CompletableFuture<>();
        latestCommit = synced;
        try {
            compaction.beforeCommit(file);
            connection.commit();
            file.sync();
        } catch (MVStoreException e) {
            // What reached the disk is unknown, so nothing more may be read from memory.
            file.closeImmediately();
            throw new SQLException(e);
        } finally {
            synced.complete(true);
        }
    }

    /** A read may have seen a commit that a crash could still take back. */
    private void awaitLatestCommit(Connection connection) throws SQLException {
        latestCommit.join();
        if (storeOf(connection).isClosed()) {
            throw new SQLException("A failed write has closed the file");
        }
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            EmbeddedCompaction.closeAndRewrite(open.store(), open.keepsItOpen());
        }
    }

    private static MVStore storeOf(Connection connection) throws SQLException {
        return engineOf(connection).getStore().getMvStore();
    }

    private static Database engineOf(Connection connection) throws SQLException {
        return ((SessionLocal) connection.unwrap(JdbcConnection.class).getSession()).getDatabase();
    }
}
