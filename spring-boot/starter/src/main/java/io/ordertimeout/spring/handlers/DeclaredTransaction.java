package io.ordertimeout.spring.handlers;

import java.time.Duration;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.TransactionDefinition;

/**
 * What a handler's {@code @Transactional} asks of the transaction that it is called in. Spring ignores these when a method joins a
 * transaction, so the group's transaction is begun with them.
 *
 * @param timeout null for the one in the settings
 */
record DeclaredTransaction(int isolation, @Nullable Duration timeout) {
    static final DeclaredTransaction DEFAULT = new DeclaredTransaction(TransactionDefinition.ISOLATION_DEFAULT, null);

    /** For two methods of one group. The shorter timeout holds. */
    DeclaredTransaction and(DeclaredTransaction other) {
        if (isolation != other.isolation && isolation != DEFAULT.isolation && other.isolation != DEFAULT.isolation) {
            throw new IllegalArgumentException(
                    "its methods share one transaction, and ask for different isolation levels. Give them the same, or a group each");
        }
        return new DeclaredTransaction(
                isolation == DEFAULT.isolation ? other.isolation : isolation,
                Stream.of(timeout, other.timeout)
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .orElse(null));
    }
}
