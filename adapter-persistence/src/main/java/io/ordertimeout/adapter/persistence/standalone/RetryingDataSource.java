package io.ordertimeout.adapter.persistence.standalone;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * Keeps trying to connect at a steady pace, on the pool's own thread. Hikari would double its pause up to 5 s, with no
 * setting for it, and so notice the end of an outage later than due work may wait.
 */
final class RetryingDataSource extends DelegatingDataSource {
    private static final Duration PAUSE = Duration.ofMillis(200);

    private volatile boolean retrying;
    private volatile @Nullable SQLException lastFailure;

    RetryingDataSource(DataSource source) {
        super(source);
    }

    /** Off while the pool opens and closes, so that neither waits for the database. */
    void setRetrying(boolean on) {
        retrying = on;
    }

    /** Why the latest attempt to connect failed, if it did. The pool itself knows only that it waited in vain. */
    Optional<SQLException> lastFailure() {
        return Optional.ofNullable(lastFailure);
    }

    @Override
    public Connection getConnection() throws SQLException {
        while (true) {
            try {
                Connection connection = super.getConnection();
                lastFailure = null;
                return connection;
            } catch (SQLException e) {
                lastFailure = e;
                if (!retrying) {
                    throw e;
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }
}
