package io.ordertimeout.adapter.persistence.standalone;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** A Hikari pool that gives up quickly while the database is unavailable, says why, and replaces its connections after an outage. */
final class ConnectionPool extends DelegatingDataSource implements AutoCloseable {
    private static final Duration BETWEEN_RENEWALS = Duration.ofSeconds(1);

    private final RetryingDataSource source;
    private final HikariDataSource hikari;
    private final LongSupplier nanoTime;
    private final AtomicLong renewedAt;
    private final AtomicLong borrowed = new AtomicLong();

    ConnectionPool(
            HikariConfig config, DataSource connections, Predicate<SQLException> isOutage, LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        this.renewedAt = new AtomicLong(nanoTime.getAsLong() - BETWEEN_RENEWALS.toNanos());
        this.source = new RetryingDataSource(connections);
        config.setDataSource(source);
        config.setExceptionOverride(new SQLExceptionOverride() {
            @java.lang.Override
            public SQLExceptionOverride.Override adjudicate(SQLException failure) {
                if (isOutage.test(failure)) {
                    // The other connections are likely dead too, or lead to a read-only server or a closed file.
                    renewAfterFailure();
                }
                return SQLExceptionOverride.Override.CONTINUE_EVICT;
            }
        });
        this.hikari = new HikariDataSource(config);
        setTargetDataSource(hikari);
        source.setRetrying(true);
    }

    @Override
    public Connection getConnection() throws SQLException {
        long borrowedBefore = borrowed.get();
        try {
            Connection connection = hikari.getConnection();
            borrowed.incrementAndGet();
            return connection;
        } catch (SQLTransientConnectionException waitedInVain) {
            if (hikari.getHikariPoolMXBean().getActiveConnections() >= hikari.getMaximumPoolSize()) {
                throw new StoreUnavailableException(UnavailableReason.BUSY, "all connections are in use", waitedInVain);
            }
            // Others were served, so the pool is only short while it grows. As an outage, this would empty it again.
            if (borrowed.get() > borrowedBefore && source.lastFailure().isEmpty()) {
                throw new StoreUnavailableException(
                        UnavailableReason.BUSY, "new connections are slow to open", waitedInVain);
            }
            throw source.lastFailure().orElse(waitedInVain);
        }
    }

    /** Replaces each connection: an idle one now, and one in use when it is returned. */
    void renew() {
        hikari.getHikariPoolMXBean().softEvictConnections();
    }

    /** The same, but not for each of many failures in a row, or the pool would never have a connection to lend. */
    void renewAfterFailure() {
        long now = nanoTime.getAsLong();
        long last = renewedAt.get();
        if (now - last >= BETWEEN_RENEWALS.toNanos() && renewedAt.compareAndSet(last, now)) {
            renew();
        }
    }

    @Override
    public void close() {
        source.setRetrying(false);
        hikari.close();
    }
}
