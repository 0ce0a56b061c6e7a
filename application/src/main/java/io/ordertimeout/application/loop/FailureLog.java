package io.ordertimeout.application.loop;

import io.ordertimeout.domain.change.StoreUnavailableException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs a run of failures once, not on every retry. */
public final class FailureLog {
    private static final Logger LOG = LoggerFactory.getLogger(FailureLog.class);

    private final String work;
    private final AtomicBoolean failing = new AtomicBoolean();

    public FailureLog(String work) {
        this.work = work;
    }

    public void failed(Throwable cause) {
        if (!(cause instanceof StoreUnavailableException unavailable)) {
            if (failing.compareAndSet(false, true)) {
                LOG.error("{} failed and keeps trying", work, cause);
            }
        } else if (unavailable.reason().isRefusal() && failing.compareAndSet(false, true)) {
            // An outage is a health reason, and so is logged once for all who depend on the database.
            LOG.warn("{} failed and keeps trying. {}", work, cause.getMessage());
        }
    }

    public void recovered() {
        if (failing.compareAndSet(true, false)) {
            LOG.info("{} works again", work);
        }
    }
}
