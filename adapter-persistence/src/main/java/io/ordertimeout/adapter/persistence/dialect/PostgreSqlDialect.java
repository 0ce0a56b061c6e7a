package io.ordertimeout.adapter.persistence.dialect;

import io.ordertimeout.domain.change.UnavailableReason;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** PostgreSQL. */
public final class PostgreSqlDialect implements Dialect {

    private static final int OLDEST = 13;

    /** The name by which {@link #endStalledSessions} finds our sessions. */
    public static final String APPLICATION_NAME = "order-timeout";

    /**
     * For our own statements. It takes no hint, and a plan from a quiet hour, when a table was small, would scan that table
     * for each batch of a flash sale. A scan that cannot be avoided then looks so costly that it would be compiled first.
     */
    public static final Map<String, String> SETTINGS = Map.of(
            "application_name",
            APPLICATION_NAME,
            "lock_timeout",
            "3s",
            "idle_in_transaction_session_timeout",
            "40s",
            "enable_seqscan",
            "off",
            "jit",
            "off");

    @Override
    public String scheme() {
        return "postgresql";
    }

    @Override
    public String errorCodesName() {
        return "PostgreSQL";
    }

    @Override
    public Optional<UnavailableReason> reasonOf(SQLException failure) {
        return switch (String.valueOf(failure.getSQLState())) {
            case "53100" -> Optional.of(UnavailableReason.FULL);
            case "42501" -> Optional.of(UnavailableReason.PRIVILEGE_MISSING);
            // Shutting down, crashed, starting; too many connections; idle or in a transaction for too long.
            case "57P01", "57P02", "57P03", "53300", "57P05", "25P03", "25P04" ->
                Optional.of(UnavailableReason.UNREACHABLE);
            default -> Optional.empty();
        };
    }

    @Override
    public String checkServer(Connection connection) throws SQLException {
        DatabaseMetaData server = connection.getMetaData();
        String product = "PostgreSQL " + server.getDatabaseProductVersion().replaceFirst(" .*", "");
        if (server.getDatabaseMajorVersion() < OLDEST) {
            throw new UnsupportedServerException(
                    product + " is not supported.\nUse PostgreSQL " + OLDEST + " or later.");
        }
        String encoding = new JdbcTemplate(new SingleConnectionDataSource(connection, true))
                .queryForObject("SHOW server_encoding", String.class);
        if (!"UTF8".equals(encoding)) {
            throw new UnsupportedServerException("its encoding is " + encoding
                    + ", which cannot hold every text.\nUse a database that was created with ENCODING 'UTF8'.");
        }
        return product;
    }

    /** A statement travels as several messages, and no timeout of the server runs between them. */
    @Override
    public Optional<String> endStalledSessions(Duration silence) {
        return Optional.of("SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                + " WHERE datname = current_catalog AND usename = session_user"
                + " AND application_name = '" + APPLICATION_NAME + "'"
                + " AND state = 'active' AND wait_event = 'ClientRead' AND backend_xid IS NOT NULL"
                + " AND state_change < now() - " + silence.toMillis() + " * INTERVAL '1 millisecond'");
    }

    @Override
    public TransactionLimits transactionLimits(JdbcTemplate session) {
        return new TransactionLimits(
                SETTINGS.entrySet().stream()
                        .map(setting -> "set_config('" + setting.getKey() + "', '" + setting.getValue() + "', true)")
                        .collect(Collectors.joining(", ", "SELECT ", "")),
                null);
    }

    @Override
    public String ifAbsent() {
        return "ON CONFLICT DO NOTHING";
    }

    @Override
    public boolean takesListsAsArrays() {
        return true;
    }

    @Override
    public String nowMicros() {
        return "CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000000 AS BIGINT)";
    }

    @Override
    public String utcTimestamp(String millis) {
        return "TIMESTAMP '1970-01-01 00:00:00' + " + millis + " * INTERVAL '1 millisecond'";
    }

    @Override
    public String tryLockSchema(String tablePrefix) {
        return "SELECT pg_try_advisory_lock(" + lockKey(tablePrefix) + ")";
    }

    @Override
    public String unlockSchema(String tablePrefix) {
        return "SELECT pg_advisory_unlock(" + lockKey(tablePrefix) + ")";
    }

    private static String lockKey(String tablePrefix) {
        return "hashtext(concat(current_schema(), '." + tablePrefix + "'))";
    }

    @Override
    public String viewColumnType(String type) {
        return "::" + type;
    }

    @Override
    public String textType() {
        return "TEXT";
    }

    /** ShardingSphere takes it for a keyword. */
    @Override
    public String formatColumn() {
        return quote("format");
    }
}
