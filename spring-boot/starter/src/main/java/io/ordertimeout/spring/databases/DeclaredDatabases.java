package io.ordertimeout.spring.databases;

import io.ordertimeout.application.loop.SharedThreads;
import io.ordertimeout.application.status.Cures;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.spring.OrderDatabases;
import io.ordertimeout.spring.engine.Engines;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps an {@link EngineStarter} for each name in the shop's {@link OrderDatabases}, as the names come and go. */
final class DeclaredDatabases {

    /** The application's start, and a call, wait this long for a database. Its engine still starts once it answers. */
    static final Duration LONGEST_WAIT = Duration.ofSeconds(15);

    private static final Duration READ_NAMES_EVERY = Duration.ofSeconds(1);

    /** A name goes into SQL comments, Redis keys, URLs and pages. */
    private static final Predicate<String> VALID_NAME =
            Pattern.compile("\\w[\\w.-]{0,49}").asMatchPredicate();

    private final OrderDatabases declared;
    private final Function<String, OrderTimeoutEngine> factory;
    private final BooleanSupplier running;
    private final Cures cures;
    private final Map<String, EngineStarter> starters = new ConcurrentSkipListMap<>();
    private final List<Engines.Listener> listeners = new ArrayList<>();
    private final Map<String, OrderTimeoutEngine> opened = new HashMap<>();

    /** Begins to open the databases. Throws for a name that is not valid. */
    DeclaredDatabases(
            OrderDatabases declared,
            Function<String, OrderTimeoutEngine> factory,
            BooleanSupplier running,
            Cures cures) {
        this.declared = declared;
        this.factory = factory;
        this.running = running;
        this.cures = cures;
        List<String> names = List.copyOf(declared.names());
        names.forEach(DeclaredDatabases::requireValid);
        names.forEach(this::starterOf);
    }

    Collection<EngineStarter> starters() {
        return starters.values();
    }

    List<OrderTimeoutEngine> engines() {
        return starters().stream().flatMap(starter -> starter.engine().stream()).toList();
    }

    Map<String, List<HealthIssue>> issues() {
        Map<String, List<HealthIssue>> issues = new TreeMap<>();
        starters.forEach((name, starter) -> issues.putAll(
                starter.engine().map(Engines::issues).orElseGet(() -> Map.of(name, List.of(starter.issue())))));
        return issues;
    }

    List<String> validNames() {
        return declared.names().stream().filter(VALID_NAME).toList();
    }

    /** Opens a database that is new. Throws for one that the shop has not declared, or that cannot be opened. */
    OrderTimeoutEngine named(@Nullable String name) {
        if (name == null || !declared.names().contains(name)) {
            // Without workers, nothing else notices that it has gone.
            Optional.ofNullable(name).ifPresent(this::remove);
            throw new IllegalArgumentException("This call belongs on the database " + printable(name)
                    + ", which is not among OrderDatabases.names(). Nothing would time out there.");
        }
        EngineStarter known = starters.get(name);
        return (known == null ? starterOf(name) : known).await(LONGEST_WAIT);
    }

    synchronized void addListener(Engines.Listener listener) {
        listeners.add(listener);
        starters.keySet().forEach(listener::added);
        opened.values().forEach(listener::opened);
    }

    /** A loop's pass. */
    Duration followNames() {
        Set<String> known = Set.copyOf(starters.keySet());
        Set<String> names = Set.copyOf(declared.names());
        known.stream().filter(name -> !names.contains(name)).forEach(this::remove);
        // A name that is refused must not keep out the others.
        names.stream().filter(VALID_NAME).forEach(this::starterOf);
        names.forEach(DeclaredDatabases::requireValid);
        return READ_NAMES_EVERY;
    }

    private synchronized EngineStarter starterOf(String name) {
        requireValid(name);
        EngineStarter starter = starters.get(name);
        if (starter == null) {
            starter = new EngineStarter(name, () -> open(name), this::start, cures);
            starters.put(name, starter);
            listeners.forEach(listener -> listener.added(name));
            starter.begin(running.getAsBoolean());
        }
        return starter;
    }

    private synchronized void remove(String name) {
        EngineStarter starter = starters.remove(name);
        if (starter != null) {
            opened.remove(name);
            listeners.forEach(listener -> listener.removed(name));
            new SharedThreads("stop").execute(starter::close);
        }
    }

    private OrderTimeoutEngine open(String name) {
        OrderTimeoutEngine engine = factory.apply(name);
        synchronized (this) {
            if (starters.containsKey(name)) {
                opened.put(name, engine);
                listeners.forEach(engine::addListener);
            }
        }
        return engine;
    }

    private void start(OrderTimeoutEngine engine) {
        if (!engines().contains(engine)) {
            PauseOfAllDatabases.spreadAmong(
                    Stream.concat(engines().stream(), Stream.of(engine)).toList());
        }
        engine.start();
    }

    private static void requireValid(String name) {
        if (!VALID_NAME.test(name)) {
            throw new IllegalArgumentException(
                    "A name in OrderDatabases must be up to 50 letters, digits, dots, dashes and underscores, and one is "
                            + printable(name));
        }
    }

    private static String printable(@Nullable String name) {
        return String.valueOf(name).replaceAll("\\p{Cc}", "?");
    }
}
