package io.ordertimeout.application.endpoint;

import io.ordertimeout.application.loop.DaemonThreads;
import io.ordertimeout.application.loop.FailureLog;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the calls to one endpoint behind its circuit breaker. Each endpoint has its own threads, so a slow one delays no
 * other.
 */
public final class EndpointExecutor implements AutoCloseable {
    private static final Duration WAIT_FOR_URL = Duration.ofSeconds(3);

    /** As long as Spring's Kafka listener containers wait. */
    private static final Duration WAIT_FOR_LOCAL_CODE = Duration.ofSeconds(10);

    private final CallTarget endpoint;
    private final CircuitBreaker breaker;
    private final CallListener listener;
    private final ThreadPoolExecutor callers;
    private final Executor inTurn;
    private final FailureLog failures;
    private final AtomicInteger submitted = new AtomicInteger();

    /** @param inTurn runs each call on the same thread, after any wait for what the call needs, such as a share of the pool */
    public EndpointExecutor(CallTarget endpoint, CircuitBreaker breaker, CallListener listener, Executor inTurn) {
        this.inTurn = inTurn;
        this.endpoint = endpoint;
        this.breaker = breaker;
        this.listener = listener;
        this.failures = new FailureLog("Calling " + endpoint);
        int threads = endpoint.maxConcurrency();
        this.callers = new ThreadPoolExecutor(
                threads,
                threads,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(),
                new DaemonThreads("call-" + endpoint));
        callers.allowCoreThreadTimeOut(true);
        // A call that is submitted while we shut down is reported as not made.
        callers.setRejectedExecutionHandler((task, closed) -> task.run());
    }

    /** How many more calls to submit now, where {@code prefetch} of them may wait behind those that are under way. */
    public int freeCapacity(int prefetch) {
        if (breaker.isOpen()) {
            return breaker.remaining().isZero() && submitted.get() < endpoint.maxConcurrency() ? 1 : 0;
        }
        return Math.max(0, endpoint.maxConcurrency() + prefetch - submitted.get());
    }

    /**
     * Makes the call on one of the endpoint's threads.
     *
     * @param onResult gets the result, or nothing if the call was not made because the breaker opened or we shut down
     * @param onFreed runs last, when the call no longer counts against {@link #freeCapacity}
     */
    public <T> void submit(Supplier<CallResult<T>> call, Consumer<Optional<CallResult<T>>> onResult, Runnable onFreed) {
        submit(call, true, onResult, onFreed);
    }

    /** The same, where a failure may say nothing about the endpoint, as that of a batch with one bad event does not. */
    public <T> void submit(
            Supplier<CallResult<T>> call,
            boolean failureCounts,
            Consumer<Optional<CallResult<T>>> onResult,
            Runnable onFreed) {
        // A probe is acquired here, not on its thread, so that freeCapacity() does not offer it twice.
        boolean probe = breaker.isOpen() && breaker.tryAcquire();
        submitted.incrementAndGet();
        callers.execute(() -> {
            try {
                AtomicReference<@Nullable CallResult<T>> result = new AtomicReference<>();
                inTurn.execute(() -> {
                    if (!callers.isShutdown() && (probe || !breaker.isOpen())) {
                        result.set(call.get());
                    }
                });
                onResult.accept(Optional.ofNullable(result.get()).map(made -> recorded(made, failureCounts)));
                failures.recovered();
            } catch (RuntimeException e) {
                failures.failed(e);
            } finally {
                submitted.decrementAndGet();
                onFreed.run();
            }
        });
    }

    /** Returns when no call is waiting or under way. */
    public void awaitIdle() {
        while (submitted.get() > 0) {
            LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
        }
    }

    /** Gives the calls under way a moment to finish. */
    @Override
    public void close() {
        callers.shutdown();
        try {
            callers.awaitTermination(
                    (endpoint instanceof Endpoint ? WAIT_FOR_URL : WAIT_FOR_LOCAL_CODE).toMillis(),
                    TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private <T> CallResult<T> recorded(CallResult<T> result, boolean failureCounts) {
        if (failureCounts || result instanceof CallResult.Answered) {
            breaker.record(result);
        }
        listener.called(endpoint, result);
        return result;
    }
}
