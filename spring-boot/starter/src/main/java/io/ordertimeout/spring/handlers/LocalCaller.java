package io.ordertimeout.spring.handlers;

import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.application.loop.DaemonThreads;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.spring.calls.Contexts;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls the application's code under the saved context, and returns any failure as a result. The code runs on a thread
 * of its own, so that a call which never returns can be given up.
 */
final class LocalCaller implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(LocalCaller.class);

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

    /**
     * Blocks for at most the target's timeout, and never throws.
     *
     * @param subject names the order or timer in the log; null where only a timeout is worth logging
     */
    <T> CallResult<T> call(@Nullable String context, @Nullable String subject, Supplier<T> work) {
        try {
            Future<T> call = threads.submit(() -> contexts.restore(context, work));
            try {
                return new CallResult.Answered<>(call.get(target.timeout().toMillis(), TimeUnit.MILLISECONDS));
            } finally {
                call.cancel(true);
            }
        } catch (ExecutionException e) {
            Throwable failure = causeOf(e);
            if (subject != null) {
                LOG.warn("{} failed for {}", target, subject, failure);
            }
            return failed(failure.toString().replaceAll("\\p{Cc}+", " "));
        } catch (TimeoutException e) {
            LOG.warn("{} has run for {}, and is given up", target, Durations.format(target.timeout()));
            return failed(CallResult.TIMED_OUT);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return failed("it was interrupted");
        } catch (RejectedExecutionException e) {
            return failed("too many earlier calls have never returned");
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    /** A checked exception arrives wrapped twice. */
    private static Throwable causeOf(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause != null
                        && (failure instanceof ExecutionException || failure instanceof UndeclaredThrowableException)
                ? causeOf(cause)
                : failure;
    }

    private static <T> CallResult<T> failed(String error) {
        return new CallResult.Failed<>(error, Duration.ZERO);
    }
}
