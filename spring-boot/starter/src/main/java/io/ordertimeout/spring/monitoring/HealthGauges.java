package io.ordertimeout.spring.monitoring;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.ordertimeout.application.status.HealthMonitor;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A gauge for each health reason, which is 1 while that lasts. A backend's own reasons get theirs when they first begin. */
record HealthGauges(HealthMonitor monitor, Set<String> knownCodes, Tags tags) implements MeterBinder {

    @Override
    public void bindTo(MeterRegistry registry) {
        Set<String> bound = ConcurrentHashMap.newKeySet();
        Consumer<String> bind = code -> {
            if (bound.add(code)) {
                register(
                        registry,
                        tags,
                        code,
                        () -> monitor.issues().stream()
                                .anyMatch(issue -> issue.code().equals(code)));
            }
        };
        monitor.subscribe(bind);
        knownCodes.forEach(bind);
        monitor.issues().forEach(issue -> bind.accept(issue.code()));
    }

    static void register(MeterRegistry registry, Tags tags, String code, BooleanSupplier lasts) {
        Gauge.builder("order_timeout.health.issues", () -> lasts.getAsBoolean() ? 1 : 0)
                .description("1 while this health reason lasts")
                .tags(tags.and("reason", code))
                .register(registry);
    }
}
