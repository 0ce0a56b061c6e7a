package io.ordertimeout.adapter.persistence.standalone;

import java.sql.Connection;
import java.time.Duration;
import org.h2.mvstore.FileStore;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreTool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.support.JdbcUtils;

/** Keeps H2's file small in place of its background writer, which {@link EmbeddedDurability} switches off: a little with the commits, and in full at a clean stop. */
final class EmbeddedCompaction {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedCompaction.class);
    private static final long EVERY_NANOS = Duration.ofMillis(100).toNanos();
    private static final int BELOW_PERCENT = 40;
    private static final int BYTES = 1 << 20;

    /** A file that is fuller than this, or this small, is not worth rewriting. */
    private static final int REWRITE_BELOW_PERCENT = 70;

    private static final long SMALL_FILE_BYTES = 1 << 20;

    private long compactedAt = System.nanoTime();

    /** Marks the live pages of sparse chunks, which the commit then writes along with its own. */
    void beforeCommit(MVStore file) {
        if (System.nanoTime() - compactedAt > EVERY_NANOS) {
            file.compact(BELOW_PERCENT, BYTES);
            compactedAt = System.nanoTime();
        }
    }

    /** H2 writes a new file and renames it over the old one, so being killed meanwhile loses nothing. */
    static void closeAndRewrite(MVStore file, Connection last) {
        FileStore<?> store = file.getFileStore();
        long bytes = store.size();
        boolean sparse = !file.isClosed()
                && bytes > SMALL_FILE_BYTES
                && store.getFillRate() * store.getChunksFillRate() / 100 < REWRITE_BELOW_PERCENT;
        JdbcUtils.closeConnection(last);
        if (!sparse || !file.isClosed()) {
            return;
        }
        LOG.info("Compacting the embedded database, which takes {} MB", bytes >> 20);
        // With several threads, H2 2.4.240 can fail while it copies.
        System.setProperty("h2.compactThreads", "1");
        try {
            MVStoreTool.compact(store.getFileName(), true);
        } catch (RuntimeException e) {
            LOG.warn("The embedded database stays as it was, since compacting it failed: {}", e.getMessage());
            MVStoreTool.compactCleanUp(store.getFileName());
        }
    }
}
