package io.ordertimeout.spring.monitoring;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.spring.engine.Engines;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.util.Optional;

/** Registers each engine's meters. Where a shop has declared several databases, they have the tag {@code database}. */
record EngineMeters(MeterRegistry registry, FiredBy backend, Optional<CallTarget> paymentCheck, Engines engines)
        implements Engines.Listener {

    private static final String DATABASE = "database";

    @Override
    public void added(String database) {
        HealthGauges.register(
                registry,
                Tags.of(DATABASE, database),
                Engines.NOT_OPENED,
                () -> engines.notOpened().containsKey(database));
    }

    @Override
    public void opened(OrderTimeoutEngine engine) {
        Tags tags = engine.database().map(name -> Tags.of(DATABASE, name)).orElse(Tags.empty());
        CallMetrics calls = new CallMetrics(registry, tags);
        StatusGauges gauges = new StatusGauges(engine.useCases().readStatus(), tags);
        engine.addChangeListener(new ChangeMetrics(registry, tags, backend, engine.clock()));
        engine.addCallListener(calls);
        paymentCheck.ifPresent(calls::register);
        gauges.bindTo(registry);
        new HealthGauges(engine.health(), engine.healthCodes(), tags).bindTo(registry);
        engine.whenStarted(() -> engine.receivers().forEach(receiver -> {
            calls.register(receiver.target());
            gauges.bindReceiver(registry, receiver.name());
        }));
    }

    @Override
    public void removed(String database) {
        registry.getMeters().stream()
                .map(Meter::getId)
                .filter(id -> id.getName().startsWith("order_timeout.") && database.equals(id.getTag(DATABASE)))
                .forEach(registry::remove);
    }
}
