package io.ordertimeout.spring.databases;

import io.ordertimeout.application.order.PauseControl;
import io.ordertimeout.application.order.PreviewResume;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessResourceFailureException;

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
        // Each engine grants the grace by itself within a second. That may take longer than this call should wait.
        onAll(engine -> {
            engine.useCases().pauseTimeouts().recordResume(grace);
            return true;
        });
    }

    /** Fails as the use case of one database does. */
    private <R> List<R> onAll(Function<OrderTimeoutEngine, R> work) {
        try {
            return engines.onAll(work);
        } catch (DataAccessResourceFailureException e) {
            throw new StoreUnavailableException(UnavailableReason.UNREACHABLE, String.valueOf(e.getMessage()), e);
        }
    }
}
