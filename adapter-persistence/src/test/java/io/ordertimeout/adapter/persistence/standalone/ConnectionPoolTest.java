package io.ordertimeout.adapter.persistence.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;

import com.zaxxer.hikari.HikariConfig;
import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.domain.change.StoreUnavailableException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DelegatingDataSource;

class ConnectionPoolTest {
    private final AtomicInteger refusalsLeft = new AtomicInteger();

    /** With pauses that double up to 5 s, twenty refusals would take a minute to get through. */
    @Test
    @Tag("slow")
    void keepsConnectingAtASteadyPaceThroughAnOutage(@TempDir Path folder) {
        try (ConnectionPool pool = new ConnectionPool(
                DatabaseSettings.defaultPool(),
                refusing(DatabaseSettings.embedded(folder).connections()),
                failure -> false,
                System::nanoTime)) {
            refusalsLeft.set(20);
            pool.renew();

            await().atMost(Duration.ofSeconds(30)).ignoreExceptions().untilAsserted(() -> {
                try (Connection connection = pool.getConnection()) {
                    assertThat(connection.isValid(1)).isTrue();
                    assertThat(refusalsLeft).hasNegativeValue();
                }
            });
        }
    }

    @Test
    void manyFailuresInARowReplaceTheConnectionsOnceASecond(@TempDir Path folder) throws SQLException {
        AtomicLong nanos = new AtomicLong();
        try (ConnectionPool pool = new ConnectionPool(
                poolOf(1, 30_000), DatabaseSettings.embedded(folder).connections(), failure -> false, nanos::get)) {
            Connection first = physicalConnection(pool);
            pool.renewAfterFailure();
            Connection second = physicalConnection(pool);
            assertThat(second).isNotSameAs(first);

            nanos.addAndGet(Duration.ofMillis(999).toNanos());
            pool.renewAfterFailure();
            assertThat(physicalConnection(pool)).isSameAs(second);

            nanos.addAndGet(Duration.ofMillis(1).toNanos());
            pool.renewAfterFailure();
            assertThat(physicalConnection(pool)).isNotSameAs(second);
        }
    }

    @Test
    void aWaitInVainIsNoOutageWhileOthersAreServed(@TempDir Path folder) throws SQLException {
        Semaphore openings = new Semaphore(1);
        DataSource slow =
                new DelegatingDataSource(DatabaseSettings.embedded(folder).connections()) {
                    @Override
                    public Connection getConnection() throws SQLException {
                        openings.acquireUninterruptibly();
                        return super.getConnection();
                    }
                };
        try (ConnectionPool pool = new ConnectionPool(poolOf(5, 1_000), slow, failure -> false, System::nanoTime)) {
            Connection only = pool.getConnection();
            assertThatThrownBy(pool::getConnection).as("with nobody served").isInstanceOf(SQLException.class);

            List<FutureTask<Connection>> callers =
                    List.of(new FutureTask<>(pool::getConnection), new FutureTask<>(pool::getConnection));
            List<Thread> threads = callers.stream().map(Thread::new).toList();
            threads.forEach(Thread::start);
            await().pollInterval(Duration.ofMillis(5))
                    .until(() -> threads.stream().allMatch(thread -> thread.getState() == Thread.State.TIMED_WAITING));
            only.close();

            assertThat(callers)
                    .satisfiesOnlyOnce(caller -> assertThatThrownBy(caller::get)
                            .hasCauseInstanceOf(StoreUnavailableException.class)
                            .hasMessageContaining("too busy"));
            openings.release(100);
        }
    }

    @Test
    void obeysThePoolsSettingsButForAutoCommitAndIsolation(@TempDir Path folder) throws Exception {
        HikariConfig config = poolOf(3, 5_000);
        config.setConnectionInitSql("SET @greeting = 'hello'");
        config.setAutoCommit(false);
        config.setTransactionIsolation("TRANSACTION_SERIALIZABLE");

        try (DatabaseAccess access =
                DatabaseSettings.embedded(folder).withPool(config).connect()) {
            assertThat(new JdbcTemplate(access.dataSource()).queryForObject("SELECT @greeting", String.class))
                    .isEqualTo("hello");
            try (Connection connection = access.dataSource().getConnection()) {
                assertThat(connection.getAutoCommit()).isTrue();
                assertThat(connection.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_READ_COMMITTED);
            }
        }
    }

    private static HikariConfig poolOf(int size, long timeoutMillis) {
        HikariConfig config = new HikariConfig();
        config.setMaximumPoolSize(size);
        config.setConnectionTimeout(timeoutMillis);
        return config;
    }

    private static Connection physicalConnection(ConnectionPool pool) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return connection.unwrap(Connection.class);
        }
    }

    private DataSource refusing(DataSource real) {
        DataSource source = mock(DataSource.class, delegatesTo(real));
        try {
            doAnswer(call -> {
                        if (refusalsLeft.getAndDecrement() > 0) {
                            throw new SQLException("Connection refused");
                        }
                        return real.getConnection();
                    })
                    .when(source)
                    .getConnection();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return source;
    }
}
