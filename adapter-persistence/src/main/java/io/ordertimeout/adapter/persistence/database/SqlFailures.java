package io.ordertimeout.adapter.persistence.database;

import io.ordertimeout.adapter.persistence.dialect.Dialect;
import io.ordertimeout.domain.change.UnavailableReason;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.PessimisticLockingFailureException;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.support.SQLErrorCodeSQLExceptionTranslator;
import org.springframework.jdbc.support.SQLExceptionTranslator;
import org.springframework.util.function.SingletonSupplier;

/** Says what a failed statement means to its caller, on top of Spring's translation of error codes. */
public final class SqlFailures {

    /** SQLSTATEs, or their classes. */
    public static final String CONNECTION_FAILED = "08";

    public static final String ACCESS_DENIED = "28";
    private static final String READ_ONLY_TRANSACTION = "25006";

    /** The SQLSTATEs with which a trigger refuses a row: the standard's, and PostgreSQL's. */
    private static final Set<String> RAISED_BY_TRIGGER = Set.of("45000", "P0001");

    /** Databases pass on the operating system's words, under many codes of their own. */
    private static final Pattern DISK_FULL =
            Pattern.compile("No space left on device|Disk quota exceeded|File too large|not enough space on the disk");

    private final Dialect dialect;
    private final Supplier<SQLExceptionTranslator> translator;

    public SqlFailures(Dialect dialect) {
        this.dialect = dialect;
        // Made at the first failure, since reading Spring's table would slow the start.
        this.translator = SingletonSupplier.of(() -> new SQLErrorCodeSQLExceptionTranslator(dialect.errorCodesName()));
    }

    /** Spring's exception for the failure, or the failure itself where Spring has none. */
    RuntimeException translate(Exception failure) {
        SQLException sql = sqlCause(failure);
        if (sql == null) {
            return (RuntimeException) failure;
        }
        // Spring's message would quote the statement, with its thousands of placeholders, so it gets none.
        DataAccessException translated = translator.get().translate("SQL failed", null, sql);
        return translated == null ? new UncategorizedSQLException("SQL failed", null, sql) : translated;
    }

    /** Whether it stops all work, and not only one statement. */
    public boolean isOutage(SQLException failure) {
        return reasonOf(translate(failure)).filter(UnavailableReason::isOutage).isPresent();
    }

    /** The transaction was undone, and may succeed if it is tried again. */
    static boolean isDeadlock(RuntimeException translated) {
        return translated instanceof PessimisticLockingFailureException
                && !(translated instanceof CannotAcquireLockException);
    }

    /** Empty where a row is to blame, or the code that reads it. */
    Optional<UnavailableReason> reasonOf(RuntimeException translated) {
        SQLException sql = sqlCause(translated);
        if (sql == null || translated instanceof DataIntegrityViolationException) {
            return Optional.empty();
        }
        if (translated instanceof PessimisticLockingFailureException) {
            return Optional.of(UnavailableReason.ROW_LOCKED);
        }
        if (RAISED_BY_TRIGGER.contains(String.valueOf(sql.getSQLState())) || dialect.isTooLarge(sql)) {
            return Optional.empty();
        }
        if (DISK_FULL.matcher(describe(sql)).find()) {
            return Optional.of(UnavailableReason.FULL);
        }
        return dialect.reasonOf(sql).or(() -> Optional.of(byStandardState(sql)));
    }

    private static UnavailableReason byStandardState(SQLException sql) {
        String state = sql.getSQLState();
        // Without a state it comes from the pool or the driver, and is about the connection.
        if (state == null || state.startsWith(CONNECTION_FAILED)) {
            return UnavailableReason.UNREACHABLE;
        }
        if (state.startsWith(ACCESS_DENIED)) {
            return UnavailableReason.PRIVILEGE_MISSING;
        }
        return state.equals(READ_ONLY_TRANSACTION) ? UnavailableReason.READ_ONLY : UnavailableReason.STATEMENT_REFUSED;
    }

    public static @Nullable SQLException sqlCause(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql) {
                return sql;
            }
        }
        return null;
    }

    /** The first line of the innermost cause, which is the one that says "Connection refused". */
    public static String describe(Throwable failure) {
        Throwable root = NestedExceptionUtils.getMostSpecificCause(failure);
        if (root.getMessage() == null) {
            return root.getClass().getSimpleName();
        }
        String line = String.valueOf(root.getMessage()).lines().findFirst().orElse("");
        return root instanceof SQLException
                ? line
                : line + " (" + root.getClass().getSimpleName() + ")";
    }
}
