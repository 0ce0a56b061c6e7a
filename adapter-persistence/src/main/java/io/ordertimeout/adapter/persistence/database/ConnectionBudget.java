package io.ordertimeout.adapter.persistence.database;

import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Limits how many of a pool's connections the engine holds at once, and shares them out in order of arrival.
 *
 * <p>Work that may be slow, such as a group of handlers, runs under a name. All such work together leaves one connection for the
 * engine's quick statements, and one name leaves one more for the other names. So a slow group holds up neither the timeouts nor
 * another group. With a budget of one or two, they must take turns.
 */
public final class ConnectionBudget {
    private static final class Request {
        final @Nullable String name;
        final CountDownLatch granted = new CountDownLatch(1);

        Request(@Nullable String name) {
            this.name = name;
        }
    }

    private final int size;
    private final int slowSize;
    private final Deque<Request> waiting = new ArrayDeque<>();
    private final List<String> slowHolders = new ArrayList<>();
    private int inUse;

    ConnectionBudget(int size) {
        this.size = size;
        this.slowSize = Math.max(1, size - 1);
    }

    /** For work that holds one connection for as long as the shop's code, or another transaction's lock, makes it. */
    public <R> R runSlow(String name, Supplier<R> work) {
        return run(new Request(name), work);
    }

    <R> R runQuick(Supplier<R> work) {
        return run(new Request(null), work);
    }

    synchronized boolean isHeldBySlowWork() {
        return slowHolders.size() == size;
    }

    private <R> R run(Request request, Supplier<R> work) {
        enqueue(request);
        try {
            request.granted.await();
            return work.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreUnavailableException(UnavailableReason.BUSY, "the wait for a connection was interrupted", e);
        } finally {
            release(request);
        }
    }

    private synchronized void enqueue(Request request) {
        waiting.add(request);
        grant();
    }

    private synchronized void release(Request request) {
        if (!waiting.remove(request)) {
            inUse--;
            slowHolders.remove(request.name);
            grant();
        }
    }

    private void grant() {
        for (Iterator<Request> queue = waiting.iterator(); inUse < size && queue.hasNext(); ) {
            Request next = queue.next();
            String name = next.name;
            if (name == null || slowHolders.size() < (slowHolders.contains(name) ? slowSize - 1 : slowSize)) {
                queue.remove();
                inUse++;
                if (name != null) {
                    slowHolders.add(name);
                }
                next.granted.countDown();
            }
        }
    }
}
