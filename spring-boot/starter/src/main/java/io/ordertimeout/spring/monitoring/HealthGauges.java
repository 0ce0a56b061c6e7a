package io.ordertimeout.spring.monitoring;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.ordertimeout.application.status.HealthMonitor;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** A gauge for each health reason, which is 1 while that lasts. A backend's own reasons get theirs when they first begin. */
record HealthGauges(HealthMonitor monitor, Set<String> knownCodes) implements MeterBinder {

    @Override
    public void bindTo(MeterRegistry registry) {
        Set<String> bound = ConcurrentHashMap.newKeySet();
        Consumer<String> bind = code -> {
            if (bound.add(code)) {
                Gauge.builder(
                                "order_timeout.health.issues",
                                () -> monitor.issues().stream()
                                                .anyMatch(issue -> issue.code().equals(code))
                                        ? 1
                                        : 0)
                        .description("1 while this health reason lasts")
                        .tag("reason", code)
                        .register(registry);
            }
        };
        monitor.subscribe(bind);
        knownCodes.forEach(bind);
        monitor.issues().forEach(issue -> bind.accept(issue.code()));
    }
}
