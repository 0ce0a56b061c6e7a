package io.ordertimeout.application.endpoint;

import io.ordertimeout.application.loop.FailureLog;
import io.ordertimeout.application.loop.SharedThreads;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the calls to one endpoint behind its circuit breaker, so many at once. A slow endpoint delays no other. */
public final class EndpointExecutor implements AutoCloseable {
    /** For calls that need wait for nothing. */
    public static final Supplier<Runnable> NO_PERMITS = () -> () -> {};

    private static final Duration WAIT_FOR_URL = Duration.ofSeconds(3);

    /** As long as Spring's Kafka listener containers wait. */
    private static final Duration WAIT_FOR_LOCAL_CODE = Duration.ofSeconds(10);

    private record Task<T>(Call<T> call, int events, boolean isProbe, Consumer<Optional<CallResult<T>>> onResult) {}

    private final CallTarget endpoint;
    private final CircuitBreaker breaker;
    private final CallListener listener;
    private final Supplier<Runnable> permits;
    private final Runnable onFreed;
    private final SharedThreads threads;
    private final Watchdog watchdog;
    private final FailureLog failures;
    private final Deque<Task<?>> waiting = new ArrayDeque<>();
    private int concurrency;
    private int underWay;
    private volatile boolean closed;

    /**
     * @param permits waits until a call may begin, as for a share of the shop's pool, and returns what ends that permit
     * @param onFreed runs after each call, when that no longer counts against {@link #freeCapacity} */
    public EndpointExecutor(
            CallTarget endpoint,
            CircuitBreaker breaker,
            CallListener listener,
            Supplier<Runnable> permits,
            Runnable onFreed) {
        this.endpoint = endpoint;
        this.breaker = breaker;
        this.listener = listener;
        this.permits = permits;
        this.onFreed = onFreed;
        this.threads = endpoint instanceof Endpoint
                ? new SharedThreads("call-" + endpoint)
                : SharedThreads.forShopCode(endpoint.name());
        this.watchdog = new Watchdog(endpoint.timeout());
        this.failures = new FailureLog("Calling " + endpoint);
        this.concurrency = endpoint.maxConcurrency();
    }

    /** How many more calls to submit now, where {@code prefetch} of them may wait behind those that are under way. */
    public synchronized int freeCapacity(int prefetch) {
        int free = concurrency - underWay - waiting.size();
        if (breaker.isOpen()) {
            return breaker.remaining().isZero() && free > 0 ? 1 : 0;
        }
        return Math.max(0, free + prefetch);
    }

    /** For calls that get in each other's way. It holds from the next call on. */
    public synchronized void setOneAtATime(boolean oneAtATime) {
        concurrency = oneAtATime ? 1 : endpoint.maxConcurrency();
    }

    /**
     * Makes the call on another thread.
     *
     * @param events how many it is about
     * @param onResult gets the result, or nothing if the call was not made because the breaker opened or we shut down
     */
    public synchronized <T> void submit(Call<T> call, int events, Consumer<Optional<CallResult<T>>> onResult) {
        // A probe is acquired here, not on its thread, so that freeCapacity() does not offer it twice.
        waiting.add(new Task<>(call, events, breaker.isOpen() && breaker.tryAcquire(), onResult));
        beginOnNewThread(next());
    }

    /** Returns when no call is waiting or under way. */
    public void awaitIdle() {
        awaitIdle(Duration.ofDays(1));
    }

    /** Gives the calls under way a moment to finish. Then it interrupts the shop's code, whose beans are about to be destroyed. */
    @Override
    public void close() {
        closed = true;
        awaitIdle(endpoint instanceof Endpoint ? WAIT_FOR_URL : WAIT_FOR_LOCAL_CODE);
        watchdog.interruptAll();
    }

    private synchronized void awaitIdle(Duration longest) {
        long end = System.nanoTime() + longest.toNanos();
        try {
            while (underWay > 0 && end - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void beginOnNewThread(@Nullable Task<?> first) {
        if (first != null) {
            threads.execute(() -> {
                Task<?> task = first;
                while (task != null) {
                    task = run(task);
                }
            });
        }
    }

    /** Returns this thread's next task. */
    private <T> @Nullable Task<?> run(Task<T> task) {
        Runnable permit = mayCall(task) ? permits.get() : () -> {};
        // Asked again, since the wait for the permit may have been long.
        if (!mayCall(task)) {
            return finish(task, permit, Optional.empty());
        }
        Optional<CallResult<T>> result = endpoint instanceof Endpoint
                ? Optional.of(task.call().work().get())
                : watchdog.run(task.call(), timeout -> beginOnNewThread(finish(task, permit, Optional.of(timeout))));
        return result.isPresent() ? finish(task, permit, result) : null;
    }

    private boolean mayCall(Task<?> task) {
        return !closed && (task.isProbe() || !breaker.isOpen());
    }

    /** Returns the task that takes its place. */
    private <T> @Nullable Task<?> finish(Task<T> task, Runnable permit, Optional<CallResult<T>> result) {
        permit.run();
        try {
            result.ifPresent(made -> {
                breaker.record(made, task.events());
                listener.called(endpoint, made);
            });
            task.onResult().accept(result);
            failures.recovered();
        } catch (RuntimeException | Error e) {
            failures.failed(e);
        }
        Task<?> next;
        synchronized (this) {
            underWay--;
            next = next();
            notifyAll();
        }
        onFreed.run();
        return next;
    }

    private synchronized @Nullable Task<?> next() {
        if (waiting.isEmpty() || underWay >= concurrency) {
            return null;
        }
        underWay++;
        return waiting.remove();
    }
}
