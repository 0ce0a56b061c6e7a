package io.ordertimeout.adapter.web.api.controller;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.request.Limits;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;

/**
 * Keeps batches and large pages from exhausting the heap or Tomcat's threads. A call takes one permit for each order,
 * timer or event that it may hold in memory, and releases them once its reply is sent. Batches and pages have separate
 * permits, so that an import does not hold up the feed. Fewer calls may wait here than Tomcat has threads, so those
 * that wait never keep out a call that places or pays one order.
 */
@Component
final class RequestBulkhead {
    private static final int WAITING_READERS = 100;
    /** One event wakes all readers at once, and each then needs permits for its page. */
    private static final int MAX_QUEUE_LENGTH = WAITING_READERS;

    private static final Duration MAX_WAIT = Duration.ofSeconds(3);
    /** An order with 8 KiB of metadata is copied several times on its way, and most of the heap is needed for other work. */
    private static final long HEAP_PER_ROW = 128 * 1024;

    /** The length of {@code {"id":1},}. */
    private static final int MIN_ORDER_BYTES = 9;

    private final int rows =
            (int) Math.max(2 * Limits.ROWS, Runtime.getRuntime().maxMemory() / HEAP_PER_ROW);
    private final Semaphore batchRows = new Semaphore(rows, true);
    private final Semaphore pageRows = new Semaphore(rows, true);
    private final Semaphore waitingReaders = new Semaphore(WAITING_READERS);

    /** Can be released before the reply is sent. */
    interface Permit {
        void release();
    }

    /** Before the body is read into the heap, and so by its length, which is negative if it is chunked. */
    void acquireBatch(long bytes) {
        acquire(batchRows, bytes < 0 ? Limits.ROWS : (int) Math.min(Limits.ROWS, bytes / MIN_ORDER_BYTES), "batches");
    }

    Permit acquirePage(int items) {
        return acquire(pageRows, items, "pages");
    }

    void acquireWaitingReader() {
        if (!waitingReaders.tryAcquire()) {
            throw ProblemCode.TOO_BUSY.exception(WAITING_READERS
                    + " readers are waiting on the feed already. Leave out wait, or use fewer readers.");
        }
        releaseAfterReply(waitingReaders, 1, "readers");
    }

    private static Permit acquire(Semaphore semaphore, int permits, String what) {
        try {
            if (semaphore.getQueueLength() < MAX_QUEUE_LENGTH
                    && semaphore.tryAcquire(permits, MAX_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                return releaseAfterReply(semaphore, permits, what);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw ProblemCode.TOO_BUSY.exception(
                "Too many " + what + " are under way. Repeat the call, with fewer at once.");
    }

    private static Permit releaseAfterReply(Semaphore semaphore, int permits, String what) {
        AtomicInteger held = new AtomicInteger(permits);
        Permit permit = () -> semaphore.release(held.getAndSet(0));
        RequestContextHolder.currentRequestAttributes()
                .registerDestructionCallback(what, permit::release, RequestAttributes.SCOPE_REQUEST);
        return permit;
    }
}
