package io.ordertimeout.adapter.persistence.dialect;

import io.ordertimeout.domain.change.UnavailableReason;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;

/** What one database does in its own way. The rest of the SQL is what all of them accept. */
public interface Dialect {

    /** Empty for a database that is not supported. */
    static Optional<Dialect> of(String jdbcUrl) {
        return Stream.of(new H2Dialect(), new MySqlDialect(), new PostgreSqlDialect())
                .filter(dialect -> jdbcUrl.startsWith("jdbc:" + dialect.scheme() + ":"))
                .findFirst()
                .map(Dialect.class::cast);
    }

    /** By the name that the driver gives it, since a shop's URL may name a wrapper such as P6Spy. */
    static Dialect ofProduct(String name) {
        return of("jdbc:" + name.toLowerCase(Locale.ROOT).replace("mariadb", "mysql") + ":")
                .orElseThrow(
                        () -> new UnsupportedServerException(
                                name
                                        + " is not supported.\nUse MySQL, MariaDB, PostgreSQL or H2, or run the order-timeout jar beside the application."));
    }

    /** The word after {@code jdbc:} in its URLs. Its tables are made by the script {@code schema/<scheme>.sql}. */
    String scheme();

    /** Its name in Spring's table of error codes. */
    String errorCodesName();

    /** What one of its own error codes means, where the standard's classes of SQLSTATE do not tell. */
    Optional<UnavailableReason> reasonOf(SQLException failure);

    /** Whether the statement was refused for the size of what it carried, though the SQLSTATE does not say so. */
    default boolean isTooLarge(SQLException failure) {
        return false;
    }

    /** Returns its product and version, or throws {@link UnsupportedServerException} for a server that we cannot use. */
    String checkServer(Connection connection) throws SQLException;

    /**
     * A query that ends the service's sessions that have held locks for this long while the server waits for the rest
     * of a statement. Empty where the timeouts see to that.
     */
    default Optional<String> endStalledSessions(Duration silence) {
        return Optional.empty();
    }

    /** For the engine's own transactions on a shop's pool. The session is one of that pool's. */
    default TransactionLimits transactionLimits(JdbcTemplate session) {
        return TransactionLimits.NONE;
    }

    /** Ends an INSERT, where the error for a taken key would end the whole transaction. */
    default String ifAbsent() {
        return "";
    }

    /**
     * Ends an INSERT, so that for a taken key it only locks that row. Present where an application's transaction that
     * locks a missing key would lock the gap around it.
     */
    default Optional<String> lockRowWithKey() {
        return Optional.empty();
    }

    /** Ends a SELECT, where it would not see what was committed since an application's transaction began. */
    default String latestRows() {
        return "";
    }

    /** An expression for the database's time, in microseconds since the epoch. */
    String nowMicros();

    /** An expression that shows epoch milliseconds as a timestamp in UTC. */
    String utcTimestamp(String millis);

    /** Follows a view's column, where a view can only be replaced by one with the same types. */
    default String viewColumnType(String type) {
        return "";
    }

    /** Follows {@code ALTER TABLE name}. */
    default String addColumns(List<String> definitions) {
        return "ADD COLUMN " + String.join(", ADD COLUMN ", definitions);
    }

    /** A text in the form in which it is quickest to search. */
    default String forSearching(String text) {
        return text;
    }

    /** An expression for a control character. */
    default String character(char control) {
        return "CHR(" + (int) control + ")";
    }

    default String integerCastType() {
        return "INTEGER";
    }

    /** The type for text of any length. */
    String textType();

    /** Follows a table's name, and keeps the optimiser on this index. */
    default String indexHint(String index) {
        return "";
    }

    /** Follows a table's name, and keeps the optimiser on the primary key. */
    default String primaryKeyHint() {
        return "";
    }

    /**
     * Whether an ORDER BY must name an index's leading columns, even those that the query fixes, to be served by it. H2
     * needs that. MariaDB does the opposite: it sorts every row if such a column's collation is not the connection's.
     */
    default boolean ordersByWholeIndex() {
        return false;
    }

    /** The order in which it sorts ids. */
    default Comparator<String> idOrder() {
        return CodePoints::compare;
    }

    /** The start of a DELETE whose table has the alias {@code d} and a hint. */
    default String deleteFrom() {
        return "DELETE FROM";
    }

    /** Quotes a name, so that it keeps its case and may be a reserved word. */
    default String quote(String name) {
        return '"' + name + '"';
    }

    /** The name of the schema history's first column. */
    default String formatColumn() {
        return "format";
    }

    /** Where a text first occurs in another, from 1. */
    default String position(String sought, String text) {
        return "POSITION(" + sought + " IN " + text + ")";
    }

    /** Whether an IN list goes as one array, so that lists of all lengths share one prepared statement and its plan. */
    default boolean takesListsAsArrays() {
        return false;
    }

    /** The longest IN list that it handles well. */
    default int maxListSize() {
        return Chunks.MAX_SIZE;
    }

    /** Whether an index on {@code (a, b)} finds the rows of {@code a = ? AND b IN (?, ?)} by both columns. */
    default boolean looksUpListsByCompositeKey() {
        return true;
    }

    /** The fetch size with which the driver streams a large result. */
    default int streamingFetchSize() {
        return 1_000;
    }

    /** A query for whether this connection got the lock on the tables with this prefix. It ends with the connection. */
    String tryLockSchema(String tablePrefix);

    /** A statement that frees that lock. */
    String unlockSchema(String tablePrefix);

    /** Whether the server has no such lock, so that a row must be locked in its place. */
    default boolean refusesSchemaLock(String message) {
        return false;
    }

    /** A statement that makes a table's generated {@code id} go on from this number. */
    default String restartIdentity(String table, long next) {
        return "ALTER TABLE " + table + " ALTER COLUMN id RESTART WITH " + next;
    }
}
