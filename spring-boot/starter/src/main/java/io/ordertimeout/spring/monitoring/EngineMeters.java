package io.ordertimeout.spring.monitoring;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.application.status.HealthMonitor;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.spring.engine.Engines;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.engine.ShopBeans;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Registers each engine's meters. Where a shop has declared several databases, they have the tag {@code database}. */
record EngineMeters(MeterRegistry registry, ShopBeans shop, Engines engines) implements Engines.Listener {

    private static final String DATABASE = "database";

    @Override
    public void added(String database) {
        healthGauge(
                new Meters(registry, Tags.of(DATABASE, database)),
                Engines.NOT_OPENED,
                () -> engines.find(database).isEmpty());
    }

    @Override
    public void opened(OrderTimeoutEngine engine) {
        Meters meters = new Meters(
                registry, engine.database().map(name -> Tags.of(DATABASE, name)).orElse(Tags.empty()));
        FiredBy backend = new FiredBy(shop.settings().effectiveBackend().label());
        StatusGauges status = new StatusGauges(meters, engine.useCases().readStatus());
        engine.addChangeListener(new ChangeMetrics(meters, backend, engine.clock()));
        engine.addCallListener((target, result) ->
                calls(meters, target, result instanceof CallResult.Failed).increment());
        shop.paymentCheck().ifPresent(check -> startAtZero(meters, check.target()));
        healthGauges(meters, engine.health());
        engine.whenStarted(() -> engine.receivers().forEach(receiver -> {
            startAtZero(meters, receiver.target());
            status.addReceiver(receiver.name());
        }));
    }

    @Override
    public void removed(String database) {
        registry.getMeters().stream()
                .map(Meter::getId)
                .filter(id -> id.getName().startsWith(Meters.PREFIX) && database.equals(id.getTag(DATABASE)))
                .forEach(registry::remove);
    }

    /** A backend's own reasons get theirs when they first begin. */
    private void healthGauges(Meters meters, HealthMonitor health) {
        Consumer<String> register = code -> healthGauge(
                meters,
                code,
                () -> health.issues().stream().map(HealthIssue::code).anyMatch(code::equals));
        health.subscribe(register);
        shop.cures().codes().forEach(register);
        health.issues().forEach(issue -> register.accept(issue.code()));
    }

    private static void healthGauge(Meters meters, String code, BooleanSupplier lasts) {
        meters.flag("health.issues", "1 while this health reason lasts", lasts, "reason", code);
    }

    private static void startAtZero(Meters meters, CallTarget target) {
        calls(meters, target, false);
        calls(meters, target, true);
    }

    private static Counter calls(Meters meters, CallTarget target, boolean failed) {
        return meters.counter(
                "shop.calls",
                "Calls to receivers and to the payment check",
                "endpoint",
                target.name(),
                "outcome",
                failed ? "failure" : "success");
    }
}
