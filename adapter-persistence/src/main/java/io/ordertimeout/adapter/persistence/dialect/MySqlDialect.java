package io.ordertimeout.adapter.persistence.dialect;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.domain.change.UnavailableReason;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.JdbcTemplate;

/** MySQL and MariaDB, through Connector/J or an application's own driver. */
final class MySqlDialect implements Dialect {

    /** Through this driver, MariaDB 10 calls itself MySQL 5.5.5-10.11.6-MariaDB. */
    private static final Pattern VERSION = Pattern.compile("(?:5\\.5\\.5-)?((\\d+)\\.(\\d+)\\.(\\d+))");

    private static final int[] OLDEST_MYSQL = {8, 0, 1};
    private static final int[] OLDEST_MARIADB = {10, 6, 0};
    private static final String SUPPORTED = "MySQL 8.0.1, MariaDB 10.6, or a later version of either";

    private static final Map<UnavailableReason, Set<Integer>> ERROR_CODES = Map.of(
            // --read-only, a read-only table or transaction, and InnoDB's read-only mode.
            UnavailableReason.READ_ONLY, Set.of(1290, 1036, 1792, 1836, 1874),
            // A full disk or table.
            UnavailableReason.FULL, Set.of(1021, 1114),
            // Denied a schema, table or column; an expired password; a locked account.
            UnavailableReason.PRIVILEGE_MISSING, Set.of(1044, 1142, 1143, 1820, 1862, 3118, 4151),
            // Killed or interrupted, as at a shutdown; a failed commit; too many connections for this user.
            UnavailableReason.UNREACHABLE, Set.of(1927, 1317, 1180, 1203, 1226));

    /** The server ends a session that has been silent for this many seconds, and so frees its locks. */
    private static final int WAIT_TIMEOUT = 40;

    @Override
    public String scheme() {
        return "mysql";
    }

    @Override
    public String errorCodesName() {
        return "MySQL";
    }

    @Override
    public Optional<UnavailableReason> reasonOf(SQLException failure) {
        return ERROR_CODES.entrySet().stream()
                .filter(codes -> codes.getValue().contains(failure.getErrorCode()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    @Override
    public boolean isTooLarge(SQLException failure) {
        return failure.getClass().getSimpleName().equals("PacketTooBigException");
    }

    @Override
    public String checkServer(Connection connection) throws SQLException {
        String announced = connection.getMetaData().getDatabaseProductVersion();
        Matcher version = VERSION.matcher(announced);
        // TiDB announces a MySQL version, and accepts SKIP LOCKED without locking.
        if (announced.contains("TiDB") || !version.lookingAt()) {
            throw UnsupportedServerException.cannotLock(announced, SUPPORTED);
        }
        boolean mariaDb = announced.contains("MariaDB");
        String product = (mariaDb ? "MariaDB " : "MySQL ") + version.group(1);
        int[] numbers = IntStream.rangeClosed(2, 4)
                .map(group -> Integer.parseInt(version.group(group)))
                .toArray();
        if (Arrays.compare(numbers, mariaDb ? OLDEST_MARIADB : OLDEST_MYSQL) < 0) {
            throw UnsupportedServerException.cannotLock(product, SUPPORTED);
        }
        return product;
    }

    @Override
    public TransactionLimits transactionLimits(JdbcTemplate session) {
        long usual = requireNonNull(session.queryForObject("SELECT @@session.wait_timeout", Long.class));
        return usual <= WAIT_TIMEOUT
                ? TransactionLimits.NONE
                : new TransactionLimits(
                        "SET SESSION wait_timeout = " + WAIT_TIMEOUT, "SET SESSION wait_timeout = " + usual);
    }

    /** It names a column other than the key, since Seata refuses an upsert that names the key. */
    @Override
    public Optional<String> lockRowWithKey() {
        return Optional.of("ON DUPLICATE KEY UPDATE state_at = state_at");
    }

    @Override
    public String latestRows() {
        return "LOCK IN SHARE MODE";
    }

    @Override
    public String nowMicros() {
        return "TIMESTAMPDIFF(MICROSECOND, '1970-01-01 00:00:00', UTC_TIMESTAMP(6))";
    }

    /** Not FROM_UNIXTIME, which follows the session's zone and ends in 2038. */
    @Override
    public String utcTimestamp(String millis) {
        return "CAST(TIMESTAMPADD(MICROSECOND, " + millis + " * 1000, TIMESTAMP '1970-01-01 00:00:00') AS DATETIME(3))";
    }

    @Override
    public String indexHint(String index) {
        return "FORCE INDEX (" + index + ")";
    }

    /** On a small table the optimiser would scan, and so wait for the locks of rows that it was not asked about. */
    @Override
    public String primaryKeyHint() {
        return indexHint("PRIMARY");
    }

    /** Only this form of DELETE takes a hint. */
    @Override
    public String deleteFrom() {
        return "DELETE d FROM";
    }

    @Override
    public String quote(String name) {
        return "`" + name + "`";
    }

    @Override
    public int streamingFetchSize() {
        return Integer.MIN_VALUE;
    }

    @Override
    public String tryLockSchema(String tablePrefix) {
        return "SELECT GET_LOCK(" + lockName(tablePrefix) + ", 0)";
    }

    @Override
    public String unlockSchema(String tablePrefix) {
        return "SELECT RELEASE_LOCK(" + lockName(tablePrefix) + ")";
    }

    /** Lock names are shared by the whole server, and have at most 64 characters. */
    private static String lockName(String tablePrefix) {
        return "SHA2(CONCAT(DATABASE(), '." + tablePrefix + "'), 224)";
    }

    /** Some releases of Galera do, and Percona XtraDB Cluster. */
    @Override
    public boolean refusesSchemaLock(String message) {
        return message.contains("GET_LOCK");
    }

    @Override
    public String restartIdentity(String table, long next) {
        return "ALTER TABLE " + table + " AUTO_INCREMENT = " + next;
    }

    @Override
    public String textType() {
        return "MEDIUMTEXT";
    }

    /** Searching by characters takes ten times as long. */
    @Override
    public String forSearching(String text) {
        return "CAST(" + text + " AS BINARY)";
    }

    @Override
    public String character(char control) {
        return "CHAR(" + (int) control + " USING utf8mb4)";
    }

    @Override
    public String integerCastType() {
        return "SIGNED";
    }

    /** ShardingSphere cannot parse POSITION. */
    @Override
    public String position(String sought, String text) {
        return "LOCATE(" + sought + ", " + text + ")";
    }
}
