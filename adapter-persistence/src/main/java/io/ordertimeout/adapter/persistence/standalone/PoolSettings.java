package io.ordertimeout.adapter.persistence.standalone;

import com.zaxxer.hikari.HikariConfig;
import io.ordertimeout.domain.value.InvalidValueException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The settings of HikariCP that the service obeys, under HikariCP's names.  Null means the default.
 */
public record PoolSettings(
        @Nullable Integer maximumPoolSize,
        @Nullable Integer minimumIdle,
        @Nullable Duration connectionTimeout,
        @Nullable Duration validationTimeout,
        @Nullable Duration idleTimeout,
        @Nullable Duration maxLifetime,
        @Nullable Duration keepaliveTime,
        @Nullable Duration leakDetectionThreshold,
        @Nullable String poolName,
        @Nullable String connectionInitSql,
        @Nullable String connectionTestQuery,
        boolean registerMbeans) {

    private static final long DEFAULT_LIFETIME_MILLIS = 1_800_000;

    public static final PoolSettings DEFAULTS =
            new PoolSettings(null, null, null, null, null, null, null, null, null, null, null, false);

    /** HikariCP would replace a value outside its limits with another, and only log that. */
    public PoolSettings {
        if (maximumPoolSize != null && maximumPoolSize < 4) {
            throw new InvalidValueException("maximum-pool-size", "must be at least 4");
        }
        if (minimumIdle != null && minimumIdle < 0) {
            throw new InvalidValueException("minimum-idle", "must not be negative");
        }
        requireAtLeast("connection-timeout", connectionTimeout, 250);
        requireAtLeast("validation-timeout", validationTimeout, 250);
        requireOffOrAtLeast("idle-timeout", idleTimeout, 10_000);
        requireOffOrAtLeast("max-lifetime", maxLifetime, 30_000);
        requireOffOrAtLeast("keepalive-time", keepaliveTime, 30_000);
        requireOffOrAtLeast("leak-detection-threshold", leakDetectionThreshold, 2_000);
        requireBelow(maxLifetime, "idle-timeout", idleTimeout);
        requireBelow(maxLifetime, "keepalive-time", keepaliveTime);
        requireBelow(maxLifetime, "leak-detection-threshold", leakDetectionThreshold);
    }

    Duration longestWaitForConnection() {
        return Duration.ofMillis(millisOr(connectionTimeout, 2_000));
    }

    int size() {
        return Objects.requireNonNullElse(maximumPoolSize, 20);
    }

    HikariConfig toConfig() {
        HikariConfig config = new HikariConfig();
        config.setPoolName(Objects.requireNonNullElse(poolName, "database"));

        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        config.setMaximumPoolSize(size());
        config.setMinimumIdle(Math.min(size(), Objects.requireNonNullElse(minimumIdle, 6)));
        config.setConnectionTimeout(longestWaitForConnection().toMillis());
        config.setValidationTimeout(millisOr(validationTimeout, 1_000));
        config.setIdleTimeout(millisOr(idleTimeout, config.getIdleTimeout()));
        config.setMaxLifetime(millisOr(maxLifetime, DEFAULT_LIFETIME_MILLIS));
        // Below the idle time after which MySqlDriverSettings has the server drop a connection.
        config.setKeepaliveTime(millisOr(keepaliveTime, 30_000));
        config.setLeakDetectionThreshold(millisOr(leakDetectionThreshold, 0));
        config.setConnectionInitSql(connectionInitSql);
        config.setConnectionTestQuery(connectionTestQuery);

        config.setRegisterMbeans(registerMbeans);
        return config;
    }

    private static long millisOr(@Nullable Duration value, long fallback) {
        return value == null ? fallback : value.toMillis();
    }

    private static void requireBelow(@Nullable Duration maxLifetime, String name, @Nullable Duration value) {
        long lifetime = millisOr(maxLifetime, DEFAULT_LIFETIME_MILLIS);
        if (value != null && lifetime > 0 && value.toMillis() + 1_000 > lifetime) {
            throw new InvalidValueException(name, "must be at least a second below max-lifetime, or it has no effect");
        }
    }

    private static void requireOffOrAtLeast(String name, @Nullable Duration value, long millis) {
        if (!Duration.ZERO.equals(value)) {
            requireAtLeast(name, value, millis);
        }
    }

    private static void requireAtLeast(String name, @Nullable Duration value, long millis) {
        if (value != null && value.toMillis() < millis) {
            throw new InvalidValueException(name, "must be at least " + millis + " ms");
        }
    }
}
