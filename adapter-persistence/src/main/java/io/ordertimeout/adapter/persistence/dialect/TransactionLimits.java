package io.ordertimeout.adapter.persistence.dialect;

import org.jspecify.annotations.Nullable;

/**
 * The statements that have the server free a transaction's locks within a minute, should this instance freeze in it.
 *
 * @param set runs first in the transaction
 * @param reset runs after its end, where the setting would outlast it
 */
public record TransactionLimits(
        @Nullable String set, @Nullable String reset) {
    public static final TransactionLimits NONE = new TransactionLimits(null, null);
}
