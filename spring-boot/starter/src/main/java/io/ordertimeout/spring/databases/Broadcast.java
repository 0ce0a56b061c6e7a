package io.ordertimeout.spring.databases;

import io.ordertimeout.application.loop.SharedThreads;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.springframework.dao.DataAccessResourceFailureException;

/** Work that has begun on every database at once, outside the caller's transaction. Each result comes within the longest wait, or fails. */
record Broadcast<R>(Map<String, CompletableFuture<R>> byDatabase) {

    static <R> Broadcast<R> begin(DeclaredDatabases databases, Function<OrderTimeoutEngine, R> work) {
        Map<String, CompletableFuture<R>> results = new TreeMap<>();
        for (String name : databases.validNames()) {
            CompletableFuture<R> result = CompletableFuture.supplyAsync(
                    () -> work.apply(databases.named(name)), new SharedThreads("operations"));
            results.put(name, result.orTimeout(DeclaredDatabases.LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS));
        }
        return new Broadcast<>(results);
    }

    /** Throws once all are done. A refusal is thrown as it is, and an outage names the databases that did not answer. */
    List<R> awaitAll() {
        byDatabase
                .values()
                .forEach(result -> result.exceptionally(failure -> null).join());
        List<R> done = new ArrayList<>();
        Map<String, RuntimeException> silent = new TreeMap<>();
        byDatabase.forEach((name, result) -> {
            try {
                done.add(SharedThreads.join(result));
            } catch (DataAccessResourceFailureException
                    | StoreUnavailableException
                    | CompletionException outageOrTimeout) {
                silent.put(name, outageOrTimeout);
            }
        });
        if (!silent.isEmpty()) {
            throw new DataAccessResourceFailureException(
                    "It is done on all databases but " + silent.keySet() + ". Repeat it when they answer.",
                    silent.values().iterator().next());
        }
        return done;
    }
}
