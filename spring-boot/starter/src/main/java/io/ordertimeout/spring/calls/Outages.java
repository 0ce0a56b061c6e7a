package io.ordertimeout.spring.calls;

import io.ordertimeout.domain.change.StoreUnavailableException;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessResourceFailureException;

/** The engine's own transactions report an outage in the core's terms, and the API promises Spring's. */
final class Outages {
    private Outages() {}

    static <T> T call(Supplier<T> work) {
        try {
            return work.get();
        } catch (StoreUnavailableException outage) {
            throw new DataAccessResourceFailureException(outage.getMessage(), outage);
        }
    }

    static void run(Runnable work) {
        call(() -> {
            work.run();
            return true;
        });
    }
}
