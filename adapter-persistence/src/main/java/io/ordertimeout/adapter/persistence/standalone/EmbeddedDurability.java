package io.ordertimeout.adapter.persistence.standalone;

import io.ordertimeout.adapter.persistence.database.Bulkhead;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.FileStore;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.h2.mvstore.MVStoreTool;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.support.JdbcUtils;

/**
 * Makes H2 survive a crash, which no setting of its own does. It is the only class that uses H2's internals.
 *
 * <p>H2's commit returns before it writes. And when H2 does write, it saves its tables and undo logs one after another,
 * so a transaction that runs meanwhile can come back half done. So transactions run one at a time, each is written and
 * synced as it commits, and H2's background writer is off. That thread also compacts the file, so this class does that
 * too: a little with the commits, and in full at a clean stop.
 *
 * <p>When a write fails, as on a full disk, H2 closes the file. The next connection opens it again, as after a crash.
 */
final class EmbeddedDurability implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedDurability.class);

    /** H2 keeps dead pages for 45 s in case their successors are not on disk yet. Here they always are. */
    private static final int KEEP_DEAD_PAGES_MILLIS = 200;

    private static final long COMPACT_EVERY_NANOS = Duration.ofMillis(100).toNanos();
    private static final int COMPACT_BELOW_PERCENT = 40;
    private static final int COMPACT_BYTES = 1 << 20;

    /** A file that is fuller than this, or this small, is not worth rewriting. */
    private static final int REWRITE_BELOW_PERCENT = 70;

    private static final long SMALL_FILE_BYTES = 1 << 20;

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
    private long compactedAt = System.nanoTime();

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
            compactIfDue(file);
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
        if (closed) {
            return;
        }
        closed = true;
        MVStore file = open.store();
        FileStore<?> store = file.getFileStore();
        long bytes = store.size();
        boolean sparse = !file.isClosed()
                && bytes > SMALL_FILE_BYTES
                && store.getFillRate() * store.getChunksFillRate() / 100 < REWRITE_BELOW_PERCENT;
        JdbcUtils.closeConnection(open.keepsItOpen());
        if (sparse && file.isClosed()) {
            rewrite(store.getFileName(), bytes);
        }
    }

    /** H2 writes a new file and renames it over the old one, so being killed meanwhile loses nothing. */
    private static void rewrite(String fileName, long bytes) {
        LOG.info("Compacting the embedded database, which takes {} MB", bytes >> 20);
        // With several threads, H2 2.4.240 can fail while it copies.
        System.setProperty("h2.compactThreads", "1");
        try {
            MVStoreTool.compact(fileName, true);
        } catch (RuntimeException e) {
            LOG.warn("The embedded database stays as it was, since compacting it failed: {}", e.getMessage());
            MVStoreTool.compactCleanUp(fileName);
        }
    }

    /** Marks the live pages of sparse chunks, which the commit then writes along with its own. */
    private void compactIfDue(MVStore file) {
        if (System.nanoTime() - compactedAt > COMPACT_EVERY_NANOS) {
            file.compact(COMPACT_BELOW_PERCENT, COMPACT_BYTES);
            compactedAt = System.nanoTime();
        }
    }

    private static MVStore storeOf(Connection connection) throws SQLException {
        return engineOf(connection).getStore().getMvStore();
    }

    private static Database engineOf(Connection connection) throws SQLException {
        return ((SessionLocal) connection.unwrap(JdbcConnection.class).getSession()).getDatabase();
    }
}
