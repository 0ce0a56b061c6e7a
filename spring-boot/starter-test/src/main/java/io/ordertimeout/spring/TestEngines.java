package io.ordertimeout.spring;

import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/** The engines of this JVM's test contexts. Spring keeps a context running while it waits in the cache, where it would take the running test's events. */
final class TestEngines {
    private static final Set<OrderTimeoutEngine> ALL = Collections.newSetFromMap(new WeakHashMap<>());
    private static final Set<OrderTimeoutEngine> STOPPED_HERE = Collections.newSetFromMap(new WeakHashMap<>());

    private TestEngines() {}

    /** Stops the other test contexts' engines on this one's database. */
    static synchronized void stopOthers(OrderTimeoutEngine engine) {
        ALL.add(engine);
        List<OrderTimeoutEngine> others = ALL.stream()
                .filter(other -> !other.equals(engine) && other.workers().isPresent())
                .toList();
        Set<String> onDatabase =
                others.isEmpty() ? Set.of() : engine.stores().runningInstances().notStopped();
        for (OrderTimeoutEngine other : others) {
            if (onDatabase.contains(other.stores().instanceId())) {
                other.stop();
                STOPPED_HERE.add(other);
            }
        }
    }

    /** Leaves alone an engine that its own test has stopped. */
    static synchronized void restartIfStoppedHere(OrderTimeoutEngine engine) {
        if (STOPPED_HERE.remove(engine)) {
            engine.start();
        }
    }
}
