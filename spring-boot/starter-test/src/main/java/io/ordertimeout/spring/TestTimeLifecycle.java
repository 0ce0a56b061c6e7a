package io.ordertimeout.spring;

import io.ordertimeout.spring.engine.Engines;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.engine.Workers;
import java.util.List;
import org.springframework.context.SmartLifecycle;

/** Starts the engines that go by a test's clock, unless a real worker is on one's database: the test would take that one's events. */
record TestTimeLifecycle(Engines engines) implements SmartLifecycle {

    /** Returns each engine's work, or throws if it may not run. */
    List<DueWork> requireWork() {
        start();
        if (!engines.isRunning()) {
            throw new IllegalStateException(
                    "TestTime cannot advance, since a worker of order-timeout that is no test context of this JVM runs on this database. Give the test a database of its own, or stop that application.");
        }
        return engines.all().stream()
                .map(engine -> new DueWork(engine.stores(), requireWorkers(engine)))
                .toList();
    }

    private static Workers requireWorkers(OrderTimeoutEngine engine) {
        if (engine.stores()
                .pauses()
                .latest()
                .filter(pause -> !StoppedClock.hasShown(pause.since()))
                .isPresent()) {
            throw new IllegalStateException(
                    "TestTime cannot advance, since timeouts on this database were paused outside this JVM's tests, and it would end that pause. Give the test a database of its own, or call OrderTimeouts.resume().");
        }
        return engine.workers()
                .orElseThrow(
                        () -> new IllegalStateException(
                                "TestTime cannot advance without workers. Take order-timeout.worker.enabled=false out of the test's settings."));
    }

    @Override
    public void start() {
        TestEngines.stopOthers(engines);
        if (engines.all().stream()
                .map(OrderTimeoutEngine::stores)
                .anyMatch(stores -> stores.runningInstances().isAnyRunning(id -> !id.equals(stores.instanceId())))) {
            engines.stop();
        } else {
            engines.start();
        }
    }

    @Override
    public void stop() {
        engines.stop();
    }

    @Override
    public boolean isRunning() {
        return engines.isRunning();
    }

    @Override
    public int getPhase() {
        return engines.getPhase();
    }
}
