package io.ordertimeout.spring.databases;

import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.application.loop.SharedThreads;
import io.ordertimeout.application.status.Cures;
import io.ordertimeout.application.status.HealthLog;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.spring.engine.Engines;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.springframework.dao.DataAccessResourceFailureException;

/** Opens and starts the engine of one database on a thread of its own, and tries again until that works. So it holds up no other. */
final class EngineStarter {

    private static final Duration RETRY_AFTER = Duration.ofSeconds(3);
    private static final Duration UNTIL_WOKEN = Duration.ofDays(1);

    private final String name;
    private final Supplier<OrderTimeoutEngine> open;
    private final Consumer<OrderTimeoutEngine> start;
    private final Cures cures;
    private final Loop loop;
    private final HealthLog log = new HealthLog(() -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
    private volatile boolean shouldRun;
    private volatile boolean closed;
    private volatile @Nullable OrderTimeoutEngine opened;
    /** The engine that calls get. In a running application it has started first, so that no event comes before its handlers are registered. */
    private volatile @Nullable OrderTimeoutEngine ready;

    private volatile CompletableFuture<Void> attempt = new CompletableFuture<>();
    private volatile String failure = "it has not answered yet";

    EngineStarter(String name, Supplier<OrderTimeoutEngine> open, Consumer<OrderTimeoutEngine> start, Cures cures) {
        this.name = name;
        this.open = open;
        this.start = start;
        this.cures = cures;
        try (MDC.MDCCloseable ignored = MDC.putCloseable(SharedThreads.DATABASE, name)) {
            this.loop = new Loop("start", this::tryOnce);
        }
    }

    /** Opens the engine, and starts it if it should run. {@link #attempt} is then the next try. */
    void begin(boolean run) {
        shouldRun = run;
        if (attempt.isDone()) {
            attempt = new CompletableFuture<>();
        }
        loop.start();
        loop.wake();
    }

    CompletableFuture<Void> attempt() {
        return attempt;
    }

    Optional<OrderTimeoutEngine> engine() {
        return Optional.ofNullable(ready);
    }

    /** Waits for the first try, but not for later ones: a call to a database that is known to be down fails at once. */
    OrderTimeoutEngine await(Duration longest) {
        if (ready == null) {
            attempt.exceptionally(failed -> null)
                    .completeOnTimeout(null, longest.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        }
        return engine().orElseThrow(() -> new DataAccessResourceFailureException(issue().message()));
    }

    HealthIssue issue() {
        return cures.addTo(
                new HealthIssue(Engines.NOT_OPENED, "The database " + name + " has no engine yet: " + failure));
    }

    void stop() {
        shouldRun = false;
        loop.close();
        Optional.ofNullable(opened).ifPresent(OrderTimeoutEngine::stop);
    }

    void close() {
        closed = true;
        loop.close();
        Optional.ofNullable(opened).ifPresent(OrderTimeoutEngine::close);
    }

    private Duration tryOnce() {
        CompletableFuture<Void> result = attempt;
        try {
            OrderTimeoutEngine engine = opened == null ? open.get() : opened;
            opened = engine;
            if (closed) {
                engine.close();
            } else if (shouldRun) {
                start.accept(engine);
            }
            ready = engine;
            log.update(List.of());
            result.complete(null);
            return UNTIL_WOKEN;
        } catch (RuntimeException e) {
            failure = String.valueOf(e.getMessage()).replaceAll("\\p{Cc}+", " ");
            log.update(List.of(issue()));
            result.completeExceptionally(e);
            return RETRY_AFTER;
        }
    }
}
