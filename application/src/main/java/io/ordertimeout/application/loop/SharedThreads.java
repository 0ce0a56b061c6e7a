package io.ordertimeout.application.loop;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * Runs tasks on daemon threads that all engines in the JVM share. A thread ends after a second without work, so a job that
 * waits costs none, and nothing is left to shut down.
 */
public final class SharedThreads implements Executor {
    /** The MDC key of a database's name. Threads that are made for an engine while it is set keep it, and show it in their names. */
    public static final String DATABASE = "order_timeout_database";

    private static final String PREFIX = "order-timeout-";
    private static final String IDLE = PREFIX + "idle";
    private static final ExecutorService OWN_CODE = newPool();
    private static final ExecutorService SHOP_CODE = newPool();
    private static final ScheduledThreadPoolExecutor TIMER = newTimer();

    private final String name;
    private final ExecutorService pool;
    private final @Nullable String database = MDC.get(DATABASE);
    private final @Nullable ClassLoader classLoader = Thread.currentThread().getContextClassLoader();

    /** The name is the thread's while it runs such a task, so that it stands out in a shop's logs and thread dumps. */
    public SharedThreads(String name) {
        this(name, OWN_CODE);
    }

    private SharedThreads(String name, ExecutorService pool) {
        this.name = PREFIX + name + (database == null ? "" : "@" + database);
        this.pool = pool;
    }

    /** Apart from the others, since the shop's code may leave a thread-local behind, such as the key of a routing DataSource. */
    public static SharedThreads forShopCode(String name) {
        return new SharedThreads(name, SHOP_CODE);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(() -> {
            Thread thread = Thread.currentThread();
            thread.setName(name);
            thread.setContextClassLoader(classLoader);
            try (MDC.MDCCloseable ignored = database == null ? null : MDC.putCloseable(DATABASE, database)) {
                task.run();
            } finally {
                thread.setName(IDLE);
            }
        });
    }

    /** Waits for the work, which sees none of the caller's thread-locals, such as its transaction. */
    public <R> R call(Supplier<R> work) {
        return join(CompletableFuture.supplyAsync(work, this));
    }

    /** Waits for the result, and throws its own exception. */
    public static <R> R join(CompletableFuture<R> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    /** Cancel the result to call it off. */
    public Future<?> executeAfter(Duration delay, Runnable task) {
        return TIMER.schedule(() -> execute(task), delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    private static ExecutorService newPool() {
        return new ThreadPoolExecutor(
                0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), daemons(IDLE));
    }

    private static ScheduledThreadPoolExecutor newTimer() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, daemons(PREFIX + "timer"));
        timer.setKeepAliveTime(1, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
        timer.setRemoveOnCancelPolicy(true);
        return timer;
    }

    /** A request may be what starts a thread, which must not inherit its tenant or its login. */
    private static ThreadFactory daemons(String name) {
        return task -> {
            Thread thread = new Thread(null, task, name, 0, false);
            thread.setDaemon(true);
            return thread;
        };
    }
}
