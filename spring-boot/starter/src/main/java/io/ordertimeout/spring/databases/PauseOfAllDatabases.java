package io.ordertimeout.spring.databases;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.application.loop.SharedThreads;
import io.ordertimeout.application.order.PauseControl;
import io.ordertimeout.application.order.PreviewResume;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.domain.order.PauseStore;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessResourceFailureException;

/** Each database stores its own pause, since the transaction that ends an order must read it. This keeps them in step. */
record PauseOfAllDatabases(DeclaredDatabases databases) implements PauseControl {

    /** A database that is slower to answer is left out, so that it holds up no other's start. */
    private static final Duration LONGEST_READ = Duration.ofSeconds(2);

    private record Reading(PauseStore store, long lastHeartbeat, Optional<Pause> pause) {
        static Reading of(SqlStores stores) {
            return new Reading(
                    stores.pauses(),
                    stores.runningInstances().lastHeartbeat(),
                    stores.pauses().current());
        }

        /** If so, that pause was ended while its own database was away. */
        boolean hasRunUnpausedDuring(Pause other) {
            return pause.isEmpty() && lastHeartbeat > other.since().toEpochMilli();
        }
    }

    /** Before workers start, passes a pause on to the databases that were new, absent or down when it began. */
    static void spreadAmong(List<OrderTimeoutEngine> engines) {
        List<Reading> readings = engines.stream()
                .map(engine -> CompletableFuture.supplyAsync(
                                () -> Optional.of(Reading.of(engine.stores())), new SharedThreads("pause"))
                        .exceptionally(down -> Optional.empty())
                        .completeOnTimeout(Optional.empty(), LONGEST_READ.toMillis(), TimeUnit.MILLISECONDS))
                .toList()
                .stream()
                .flatMap(reading -> reading.join().stream())
                .toList();
        readings.stream()
                .flatMap(reading -> reading.pause().stream())
                .filter(pause -> readings.stream().noneMatch(reading -> reading.hasRunUnpausedDuring(pause)))
                .findFirst()
                .ifPresent(pause -> readings.stream()
                        .filter(reading -> reading.pause().isEmpty())
                        .forEach(reading -> reading.store().setUnlessShorter(pause)));
    }

    @Override
    public Pause pause(@Nullable Duration duration, @Nullable Duration grace) {
        return onAll(engine -> engine.pauses().pause(duration, grace)).stream()
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "OrderDatabases names no database, so there is none to store a pause in"));
    }

    @Override
    public Optional<Pause> pauseAtLeast(@Nullable Duration duration, @Nullable Duration grace) {
        return onAll(engine -> engine.pauses().pauseAtLeast(duration, grace)).stream()
                .flatMap(Optional::stream)
                .findFirst();
    }

    @Override
    public PreviewResume.Preview previewResume() {
        return onAll(engine -> engine.pauses().previewResume()).stream()
                .reduce(
                        new PreviewResume.Preview(Duration.ZERO, 0, 0),
                        (a, b) -> new PreviewResume.Preview(
                                Collections.max(List.of(a.grace(), b.grace())),
                                a.owedGrace() + b.owedGrace(),
                                a.overdueBefore() + b.overdueBefore()));
    }

    @Override
    public void resume(@Nullable Duration grace) {
        // Each engine grants the grace by itself within seconds. That may take longer than this call should wait.
        onAll(engine -> {
            engine.useCases().pauseTimeouts().recordResume(grace);
            return true;
        });
    }

    /** Fails as the use case of one database does. */
    private <R> List<R> onAll(Function<OrderTimeoutEngine, R> work) {
        try {
            return Broadcast.begin(databases, work).awaitAll();
        } catch (DataAccessResourceFailureException e) {
            throw new StoreUnavailableException(UnavailableReason.UNREACHABLE, String.valueOf(e.getMessage()), e);
        }
    }
}
