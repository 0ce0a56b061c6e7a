package io.ordertimeout.adapter.persistence.schema;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataIntegrityViolationException;

/** Logs how far the copy of one table has come, and checks at its end that no row is missing. */
final class UpgradeProgress {

    private static final Logger LOG = LoggerFactory.getLogger(UpgradeProgress.class);
    private static final long LOG_EVERY_NANOS = Duration.ofSeconds(2).toNanos();

    private final String table;
    private final long total;
    private long copied;
    private long logAt = System.nanoTime();

    UpgradeProgress(String table, long copied, long total) {
        this.table = table;
        this.copied = copied;
        this.total = total;
    }

    void add(int rows) {
        copied += rows;
        if (rows > 0 && (copied == total || System.nanoTime() - logAt >= 0)) {
            LOG.info("Upgrading {}: {} of {} rows", table, copied, total);
            logAt = System.nanoTime() + LOG_EVERY_NANOS;
        }
    }

    void requireComplete() {
        if (copied != total) {
            throw new DataIntegrityViolationException(
                    "the upgrade copied " + copied + " of " + total + " rows of " + table);
        }
    }
}
