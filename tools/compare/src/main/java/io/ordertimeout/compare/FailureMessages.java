package io.ordertimeout.compare;

import io.ordertimeout.adapter.persistence.database.CannotOpenDatabaseException;
import io.ordertimeout.compare.servers.CannotCompareException;
import io.ordertimeout.domain.value.InvalidValueException;
import java.util.stream.Stream;
import org.springframework.core.NestedExceptionUtils;
import picocli.CommandLine.ParameterException;

/** Says what went wrong in terms of the flags, and without repeating anything that may be a password. */
final class FailureMessages {
    private FailureMessages() {}

    static String explain(Exception failure) {
        return message(failure)
                .replace(
                        "spring.datasource.url, .username and .password", "--jdbc-url, --jdbc-user and --jdbc-password")
                .replace("spring.datasource.url", "--jdbc-url")
                .replace("order-timeout.redis.url", "--redis-url");
    }

    /** What could not be cleaned up on the way out. */
    static Stream<String> leftovers(Exception failure) {
        return Stream.of(failure.getSuppressed())
                .filter(CannotCompareException.class::isInstance)
                .map(Throwable::getMessage);
    }

    private static String message(Exception failure) {
        if (failure instanceof ParameterException flags) {
            return FlagErrors.explain(flags);
        }
        // Spring wraps what goes wrong while a backend starts.
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof InvalidValueException
                    || cause instanceof CannotCompareException
                    || cause instanceof CannotOpenDatabaseException) {
                return String.valueOf(cause.getMessage());
            }
        }
        return "The comparison failed: " + NestedExceptionUtils.getMostSpecificCause(failure);
    }
}
