package io.ordertimeout.application.feed;

import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Has committed events numbered for the HTTP feed, and tells its subscribers when the feed has grown, whichever instance wrote the
 * events.
 */
public final class FeedSequencer implements ChangeListener, AutoCloseable {
    /** With no subscriber there is no hurry: a reader has the waiting events numbered itself, before it reads. */
    private static final Duration PAUSE_WITHOUT_SUBSCRIBERS = Duration.ofSeconds(5);

    private static final Duration IDLE_PAUSE = Duration.ofMillis(250);
    /** Under load, one pass numbers all the commits of this long. */
    private static final Duration BUSY_PAUSE = Duration.ofMillis(5);

    private final EventStore events;
    private final Loop loop;
    private final List<Runnable> subscribers = new CopyOnWriteArrayList<>();
    private final AtomicLong position = new AtomicLong();
    private volatile boolean busy;

    public FeedSequencer(EventStore events) {
        this.events = events;
        this.loop = new Loop("feed", this::pass);
    }

    public void start() {
        loop.start();
    }

    /** The last position that this instance knows of. */
    public long position() {
        return position.get();
    }

    /** Numbers what is committed, so that a caller who has just made a change finds its event. */
    public long refresh() {
        long last = events.number();
        // It can also go back, when the database fails over to a replica that was behind.
        if (position.getAndSet(last) != last) {
            subscribers.forEach(Runnable::run);
        }
        return last;
    }

    /** Calls the subscriber, which must be quick, whenever the feed has grown. */
    public void subscribe(Runnable subscriber) {
        subscribers.add(subscriber);
        // The loop may be in the long pause that it takes while it has no subscriber.
        loop.wake();
    }

    public void unsubscribe(Runnable subscriber) {
        subscribers.remove(subscriber);
    }

    @Override
    public void committed(List<? extends Change<?>> changes) {
        if (!busy && !subscribers.isEmpty() && changes.stream().anyMatch(change -> change.detail() != null)) {
            loop.wake();
        }
    }

    @Override
    public void close() {
        loop.close();
    }

    private Duration pass() {
        busy = false;
        long before = position();
        long began = System.nanoTime();
        busy = refresh() > before && !subscribers.isEmpty();
        if (subscribers.isEmpty()) {
            return PAUSE_WITHOUT_SUBSCRIBERS;
        }
        // Numbering slows down behind an old snapshot on PostgreSQL, and must then not take over the database.
        return Collections.max(List.of(busy ? BUSY_PAUSE : IDLE_PAUSE, Duration.ofNanos(System.nanoTime() - began)));
    }
}
