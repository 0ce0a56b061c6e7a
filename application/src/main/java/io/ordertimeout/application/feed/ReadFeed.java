package io.ordertimeout.application.feed;

import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.port.InboundPort;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads the feed for a shop, and holds the call while there is nothing new. */
@InboundPort
public final class ReadFeed {
    /** A reader that passes a cursor is following the feed, if only as a nightly job. */
    private static final Duration FOLLOWER_COUNTS_FOR = Duration.ofHours(25);

    /** One without a cursor may be an operator who takes a look, which must not hide unheard events for long. */
    private static final Duration FIRST_PAGE_COUNTS_FOR = Duration.ofMinutes(10);

    private static final Duration MARK_EVERY = Duration.ofMinutes(1);

    /** On an instance without workers, nothing else notices that the feed has grown. */
    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

    private final EventStore events;
    private final FeedSequencer sequencer;

    private final Clock clock;
    private final Set<Semaphore> waiting = ConcurrentHashMap.newKeySet();
    private volatile boolean closing;
    private volatile Instant markedUntil = Instant.EPOCH;

    public ReadFeed(EventStore events, FeedSequencer sequencer, Clock clock) {
        this.events = events;
        this.sequencer = sequencer;

        this.clock = clock;
    }

    /** Blocks the calling thread for at most {@code wait}. The caller limits how many threads do so. */
    public FeedPage read(@Nullable FeedCursor after, EventFilter filter, int limit, Duration wait) {
        sequencer.refresh();
        markRead(after == null ? FIRST_PAGE_COUNTS_FOR : FOLLOWER_COUNTS_FOR);
        if (wait.isZero()) {
            return events.read(after, filter, limit);
        }
        Semaphore grown = new Semaphore(0);
        Runnable subscriber = grown::release;
        waiting.add(grown);
        sequencer.subscribe(subscriber);
        try {
            long end = System.nanoTime() + wait.toNanos();
            FeedPage page = events.read(after, filter, limit);
            while (page instanceof FeedPage.Events read && read.items().isEmpty() && awaitGrowth(grown, end)) {
                page = events.read(read.next(), filter, limit);
            }
            return page;
        } finally {
            sequencer.unsubscribe(subscriber);
            waiting.remove(grown);
        }
    }

    /** Whether anybody has read the feed of late, on any instance. */
    public boolean hasReaders() {
        return events.isRead();
    }

    /** Answers every held call now and holds no more, so that a shutdown need not wait for them. */
    public void releaseReaders() {
        closing = true;
        waiting.forEach(Semaphore::release);
    }

    private void markRead(Duration countsFor) {
        Instant until = clock.instant().plus(countsFor);
        if (until.isAfter(markedUntil.plus(MARK_EVERY))) {
            markedUntil = until;
            try {
                events.markReadUntil(until);
            } catch (StoreUnavailableException e) {
                // A database that takes no writes can still give the events. A later read makes the mark.
            }
        }
    }

    private boolean awaitGrowth(Semaphore grown, long end) {
        long left = end - System.nanoTime();
        try {
            if (closing || left <= 0) {
                return false;
            }
            if (!grown.tryAcquire(Math.min(left, LOOK_EVERY.toNanos()), TimeUnit.NANOSECONDS)) {
                sequencer.refresh();
            }
            grown.drainPermits();
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
