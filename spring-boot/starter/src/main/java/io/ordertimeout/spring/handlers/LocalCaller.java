package io.ordertimeout.spring.handlers;

import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.application.loop.DaemonThreads;
import io.ordertimeout.spring.support.Contexts;
import java.lang.reflect.UndeclaredThrowableException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Calls the application's code under the saved context, and returns any failure as a result. The code runs on a thread
 * of its own, so that a call which never returns can be given up.
 */
final class LocalCaller implements AutoCloseable {

    /** Each call that was given up keeps its thread until it returns. With this many, new calls fail. */
    private static final int MOST_GIVEN_UP = 64;

    private final CallTarget target;
    private final Contexts contexts;
    private final ThreadPoolExecutor threads;

    LocalCaller(CallTarget target, Contexts contexts) {
        this.target = target;
        this.contexts = contexts;
        this.threads = new ThreadPoolExecutor(
                0,
                target.maxConcurrency() + MOST_GIVEN_UP,
                1,
                TimeUnit.MINUTES,
                new SynchronousQueue<>(),
                new DaemonThreads(target.name()));
    }

    /** Blocks for at most the target's timeout, and never throws. */
    <T> CallResult<T> call(@Nullable String context, Supplier<T> work) {
        try {
            Future<T> call = threads.submit(() -> contexts.restore(context, work));
            try {
                return new CallResult.Answered<>(call.get(target.timeout().toMillis(), TimeUnit.MILLISECONDS));
            } finally {
                call.cancel(true);
            }
        } catch (ExecutionException e) {
            Throwable failure = causeOf(e);

            return failed(failure.toString().replaceAll("\\p{Cc}+", " "), failure);
        } catch (TimeoutException e) {
            return failed("it did not return within its timeout", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return failed("it was interrupted", null);
        } catch (RejectedExecutionException e) {
            return failed(
                    threads.isShutdown() ? "the workers have stopped" : "too many earlier calls have never returned",
                    null);
        }
    }

    /** Interrupts the calls that are still under way, since the beans that they use are about to be destroyed. */
    @Override
    public void close() {
        threads.shutdownNow();
    }

    /** A checked exception arrives wrapped twice. */
    private static Throwable causeOf(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause != null
                        && (failure instanceof ExecutionException || failure instanceof UndeclaredThrowableException)
                ? causeOf(cause)
                : failure;
    }

    private static <T> CallResult<T> failed(String error, @Nullable Throwable cause) {
        return new CallResult.Failed<>(error, Duration.ZERO, cause);
    }
}
