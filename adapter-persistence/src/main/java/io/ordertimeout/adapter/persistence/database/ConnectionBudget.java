package io.ordertimeout.adapter.persistence.database;

import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Limits how many of a pool's connections the engine holds at once, and shares them out in order of arrival.
 *
 * <p>Work that may be slow, such as a group of handlers, runs under a name. All such work together leaves one connection for the
 * engine's quick statements, and one name leaves one more for the other names. So do all the names together whose last work took over a second. So
 * slow groups hold up neither the timeouts nor a quick group. With a budget of one or two, they must take turns.
 */
public final class ConnectionBudget {
    private static final Duration SLOW = Duration.ofSeconds(1);

    private static final class Request {
        final @Nullable String name;
        final CountDownLatch granted = new CountDownLatch(1);
        long grantedAt;

        Request(@Nullable String name) {
            this.name = name;
        }
    }

    private final int size;
    private final int slowSize;
    private final Deque<Request> waiting = new ArrayDeque<>();
    private final List<String> slowHolders = new ArrayList<>();
    private final Set<String> lastTookLong = new HashSet<>();
    private final LongSupplier nanoTime;
    private int inUse;

    ConnectionBudget(int size, LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        this.size = size;
        this.slowSize = Math.max(1, size - 1);
    }

    /** Each use waits until this name may hold a connection, and returns what gives it back. Any thread may run that. */
    public Supplier<Runnable> forSlowWork(String name) {
        return () -> acquire(new Request(name));
    }

    /** For work that holds one connection for as long as the shop's code, or another transaction's lock, makes it. */
    <R> R runSlow(String name, Supplier<R> work) {
        return run(new Request(name), work);
    }

    <R> R runQuick(Supplier<R> work) {
        return run(new Request(null), work);
    }

    /** The most that one name may hold. */
    public int sizeForOneName() {
        return Math.max(1, slowSize - 1);
    }

    synchronized boolean isHeldBySlowWork() {
        return slowHolders.size() == size;
    }

    private <R> R run(Request request, Supplier<R> work) {
        Runnable permit = acquire(request);
        try {
            return work.get();
        } finally {
            permit.run();
        }
    }

    private Runnable acquire(Request request) {
        enqueue(request);
        try {
            request.granted.await();
            return () -> release(request);
        } catch (InterruptedException e) {
            release(request);
            Thread.currentThread().interrupt();
            throw new StoreUnavailableException(UnavailableReason.BUSY, "the wait for a connection was interrupted", e);
        }
    }

    private synchronized void enqueue(Request request) {
        waiting.add(request);
        grant();
    }

    private synchronized void release(Request request) {
        if (!waiting.remove(request)) {
            inUse--;
            if (request.name != null) {
                slowHolders.remove(request.name);
                if (nanoTime.getAsLong() - request.grantedAt > SLOW.toNanos()) {
                    lastTookLong.add(request.name);
                } else {
                    lastTookLong.remove(request.name);
                }
            }
            grant();
        }
    }

    private void grant() {
        for (Iterator<Request> queue = waiting.iterator(); inUse < size && queue.hasNext(); ) {
            Request next = queue.next();
            String name = next.name;
            if (name == null || hasRoomFor(name)) {
                queue.remove();
                inUse++;
                if (name != null) {
                    slowHolders.add(name);
                }
                next.grantedAt = nanoTime.getAsLong();
                next.granted.countDown();
            }
        }
    }

    private boolean hasRoomFor(String name) {
        return slowHolders.size() < (slowHolders.contains(name) ? slowSize - 1 : slowSize)
                && (!lastTookLong.contains(name)
                        || slowHolders.stream().filter(lastTookLong::contains).count() < Math.max(1, slowSize - 1));
    }
}
