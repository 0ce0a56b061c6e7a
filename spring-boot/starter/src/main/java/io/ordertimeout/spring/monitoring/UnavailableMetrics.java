package io.ordertimeout.spring.monitoring;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.ordertimeout.application.status.UnavailableListener;
import io.ordertimeout.domain.change.UnavailableReason;
import java.util.List;
import java.util.Locale;

/** Counts the jar's HTTP calls that got 503. Series start at zero, so that an alert sees their first step. */
final class UnavailableMetrics implements UnavailableListener {
    private final MeterRegistry registry;

    UnavailableMetrics(MeterRegistry registry) {
        this.registry = registry;
        List.of(UnavailableReason.values()).forEach(this::counterOf);
    }

    @Override
    public void refused(UnavailableReason reason) {
        counterOf(reason).increment();
    }

    private Counter counterOf(UnavailableReason reason) {
        return Counter.builder("order_timeout.unavailable")
                .description("Calls that got 503")
                .tag("reason", reason.name().toLowerCase(Locale.ROOT))
                .register(registry);
    }
}
