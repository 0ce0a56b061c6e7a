package io.ordertimeout.spring.databases;

import io.ordertimeout.application.loop.SharedThreads;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.springframework.dao.DataAccessResourceFailureException;

/** Work that has begun on every database at once, outside the caller's transaction. Each result comes within the longest wait, or fails. */
record Broadcast<R>(Map<String, CompletableFuture<R>> byDatabase) {

    static <R> Broadcast<R> begin(EnginePerDatabase engines, Function<OrderTimeoutEngine, R> work) {
        Map<String, CompletableFuture<R>> results = new TreeMap<>();
        for (String name : engines.validNames()) {
            results.put(
                    name,
                    CompletableFuture.supplyAsync(
                                    () -> work.apply(engines.named(name)), new SharedThreads("operations"))
                            .orTimeout(EnginePerDatabase.LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS));
        }
        return new Broadcast<>(results);
    }

    /** Where a database fails, it throws once the others are done. */
    List<R> awaitAll() {
        List<R> done = new ArrayList<>();
        Map<String, Throwable> failed = new TreeMap<>();
        byDatabase.forEach((name, result) -> result.handle(
                        (value, failure) -> failure == null ? done.add(value) : failed.put(name, failure))
                .join());
        if (!failed.isEmpty()) {
            throw new DataAccessResourceFailureException(
                    "It is done on all databases but " + failed.keySet() + ". Repeat it when they answer.",
                    failed.values().iterator().next());
        }
        return done;
    }
}
