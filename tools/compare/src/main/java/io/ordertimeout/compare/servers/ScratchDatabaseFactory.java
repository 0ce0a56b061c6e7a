package io.ordertimeout.compare.servers;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.database.CannotOpenDatabaseException;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import org.jspecify.annotations.Nullable;

/** Where each trial gets its tables. */
public final class ScratchDatabaseFactory {
    private final @Nullable DatabaseSettings server;
    private final String product;

    /** Tries the server that the user named, or else a temporary H2. */
    public ScratchDatabaseFactory(@Nullable DatabaseSettings server) {
        this.server = server;
        try (ScratchDatabase scratch = create(false);
                SqlStores stores = SqlStores.open(scratch.settings().connect())) {
            this.product = stores.product();
        } catch (CannotOpenDatabaseException e) {
            // Drops the suppressed clean-up failure, in which a driver may quote the URL and its password.
            throw new CannotCompareException(String.valueOf(e.getMessage()));
        }
    }

    public ScratchDatabase create(boolean forChildJvm) {
        return server == null
                ? ScratchDatabase.temporary(forChildJvm)
                : ScratchDatabase.on(server, "order_timeout_cmp_" + RandomSuffix.random() + "_");
    }

    public String describe() {
        return product
                + (server == null
                        ? ", in temporary files that are not synced (--jdbc-url measures your own database)"
                        : ", named by --jdbc-url");
    }
}
