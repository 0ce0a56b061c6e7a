package io.ordertimeout.adapter.web.api.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Counts the calls that get 503, and logs them: for each reason at most one line in ten seconds, so that an outage floods no log. */
@Component
final class UnavailableCalls implements Consumer<StoreUnavailableException> {
    private static final Logger LOG = LoggerFactory.getLogger(UnavailableCalls.class);
    private static final long INTERVAL_NANOS = Duration.ofSeconds(10).toNanos();

    private final Map<UnavailableReason, Long> loggedAt = new EnumMap<>(UnavailableReason.class);

    private final MeterRegistry registry;

    /** Each series starts at zero, so that an alert sees its first step. */
    UnavailableCalls(MeterRegistry registry) {
        this.registry = registry;
        List.of(UnavailableReason.values()).forEach(this::counterOf);
    }

    private Counter counterOf(UnavailableReason reason) {
        return Counter.builder("order_timeout.unavailable")
                .description("Calls that got 503")
                .tag("reason", reason.code())
                .register(registry);
    }

    @Override
    public synchronized void accept(StoreUnavailableException failure) {
        counterOf(failure.reason()).increment();
        long now = System.nanoTime();
        Long earlier = loggedAt.get(failure.reason());
        if (earlier == null || now - earlier > INTERVAL_NANOS) {
            loggedAt.put(failure.reason(), now);
            LOG.warn(
                    "A call got 503. {}. The metric order_timeout_unavailable_total counts every one",
                    failure.getMessage());
        }
    }
}
