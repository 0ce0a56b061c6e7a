package io.ordertimeout.spring.databases;

import io.ordertimeout.application.order.PauseControl;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Each database stores its own pause, since the transaction that ends an order must read it. This keeps them in step. */
record PauseOfAllDatabases(EnginePerDatabase engines) implements PauseControl {

    /** For a database that joins during a pause, before its workers start. */
    static void extendTo(OrderTimeoutEngine joining, List<OrderTimeoutEngine> others) {
        others.stream()
                .filter(other -> !other.hasNewTables()
                        && other.useCases().readStatus().outage().isEmpty())
                .findFirst()
                .flatMap(other -> other.stores().pauses().current())
                .ifPresent(joining.stores().pauses()::setUnlessShorter);
    }

    @Override
    public Pause pause(@Nullable Duration duration, @Nullable Duration grace) {
        return engines.onAll(engine -> engine.pauses().pause(duration, grace)).stream()
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "OrderDatabases names no database, so there is none to store a pause in"));
    }

    @Override
    public Optional<Pause> pauseAtLeast(@Nullable Duration duration, @Nullable Duration grace) {
        return engines.onAll(engine -> engine.pauses().pauseAtLeast(duration, grace)).stream()
                .flatMap(Optional::stream)
                .findFirst();
    }

    @Override
    public void resume(@Nullable Duration grace) {
        // Each engine grants the grace by itself within a second. That may take longer than this call should wait.
        engines.onAll(engine -> {
            engine.useCases().pauseTimeouts().recordResume(grace);
            return true;
        });
    }
}
