package io.ordertimeout.spring;

import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.engine.Workers;
import org.springframework.context.SmartLifecycle;

/** Starts an engine that goes by a test's clock, unless a real worker is on its database: the test would take that one's events. */
record TestTimeLifecycle(OrderTimeoutEngine engine) implements SmartLifecycle {

    /** Returns the workers, or throws if they may not run. */
    Workers requireWorkers() {
        start();
        if (!engine.isRunning()) {
            throw new IllegalStateException(
                    "TestTime cannot advance, since a worker of order-timeout that is no test context of this JVM runs on this database. Give the test a database of its own, or stop that application.");
        }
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
        TestEngines.stopOthers(engine);
        String self = engine.stores().instanceId();
        if (engine.stores().runningInstances().isAnyRunning(id -> !id.equals(self))) {
            engine.stop();
        } else {
            engine.start();
        }
    }

    @Override
    public void stop() {
        engine.stop();
    }

    @Override
    public boolean isRunning() {
        return engine.isRunning();
    }

    @Override
    public int getPhase() {
        return engine.getPhase();
    }
}
