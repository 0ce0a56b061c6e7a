package io.ordertimeout.application.loop;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks on daemon threads that all engines in the JVM share. A thread ends after a second without work, so a job that
 * waits costs none, and nothing is left to shut down.
 */
public final class SharedThreads implements Executor {
    private static final String PREFIX = "order-timeout-";
    private static final String IDLE = PREFIX + "idle";
    private static final ExecutorService OWN_CODE = newPool();
    private static final ExecutorService SHOP_CODE = newPool();
    private static final ScheduledThreadPoolExecutor TIMER = newTimer();

    private final String name;
    private final ExecutorService pool;
    private final @Nullable ClassLoader classLoader = Thread.currentThread().getContextClassLoader();

    /** The name is the thread's while it runs such a task, so that it stands out in a shop's logs and thread dumps. */
    public SharedThreads(String name) {
        this(name, OWN_CODE);
    }

    private SharedThreads(String name, ExecutorService pool) {
        this.name = PREFIX + name;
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
            try {
                task.run();
            } finally {
                thread.setName(IDLE);
            }
        });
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
