package io.ordertimeout.spring;

import io.ordertimeout.spring.engine.Engines;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;

/** The engines of this JVM's test contexts. Spring keeps a context running while it waits in the cache, where it would take the running test's events. */
final class TestEngines {

    private static final Set<Engines> ALL = Collections.newSetFromMap(new WeakHashMap<>());
    private static final Set<Engines> STOPPED_HERE = Collections.newSetFromMap(new WeakHashMap<>());

    private TestEngines() {}

    /** Stops the other test contexts' engines on this one's databases. */
    static synchronized void stopOthers(Engines own) {
        ALL.add(own);
        List<Engines> others = ALL.stream()
                .filter(other -> !other.equals(own)
                        && other.all().stream()
                                .anyMatch(engine -> engine.workers().isPresent()))
                .toList();
        Set<String> onDatabases = others.isEmpty()
                ? Set.of()
                : own.all().stream()
                        .flatMap(engine -> engine.stores().runningInstances().notStopped().stream())
                        .collect(Collectors.toSet());
        for (Engines other : others) {
            if (other.all().stream()
                    .anyMatch(engine -> onDatabases.contains(engine.stores().instanceId()))) {
                other.stop();
                STOPPED_HERE.add(other);
            }
        }
    }

    /** Leaves alone the engines that their own test has stopped. */
    static synchronized void restartIfStoppedHere(Engines engines) {
        if (STOPPED_HERE.remove(engines)) {
            engines.start();
        }
    }
}
