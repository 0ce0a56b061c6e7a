package io.ordertimeout.spring.databases;

import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.application.loop.SharedThreads;
import io.ordertimeout.application.order.PauseControl;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.spring.OrderDatabases;
import io.ordertimeout.spring.OrderTimeoutOperations;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.Timers;
import io.ordertimeout.spring.engine.Engines;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps an engine for each name in the shop's {@link OrderDatabases}, as the names come and go. */
public final class EnginePerDatabase implements Engines, AutoCloseable {

    private static final Duration READ_NAMES_EVERY = Duration.ofSeconds(1);
    /** The application's start, and a call, wait this long for a database. Its engine still starts once it answers. */
    static final Duration LONGEST_WAIT = Duration.ofSeconds(15);

    private final OrderDatabases databases;
    private final Function<String, OrderTimeoutEngine> factory;
    private final boolean autoStartup;
    private final boolean hasWorkers;
    private final Map<String, EngineStarter> starters = new ConcurrentSkipListMap<>();
    private final List<Listener> listeners = new ArrayList<>();
    private final Set<OrderTimeoutEngine> opened = new HashSet<>();
    private final Loop following = new Loop("databases", this::followNames);
    private volatile boolean running;

    /** Opens the databases. Throws if none can be opened, which points to a mistake more than to an outage. */
    public EnginePerDatabase(
            OrderDatabases databases,
            Function<String, OrderTimeoutEngine> factory,
            boolean autoStartup,
            boolean hasWorkers) {
        this.databases = databases;
        this.factory = factory;
        this.autoStartup = autoStartup;
        this.hasWorkers = hasWorkers;
        List<String> names = List.copyOf(databases.names());
        names.forEach(DatabaseNames::requireValid);
        names.forEach(this::starterOf);
        List<CompletableFuture<Void>> tries = tryAll();
        if (!tries.isEmpty() && tries.stream().allMatch(CompletableFuture::isCompletedExceptionally)) {
            close();
            SharedThreads.join(tries.get(0));
        }
    }

    @Override
    public OrderTimeouts orders() {
        return new RoutingOrderTimeouts(id -> named(databases.databaseOf(id)), pauses());
    }

    @Override
    public Timers timers() {
        return new RoutingTimers(
                id -> named(databases.databaseOf(id.kind(), id.key())).timers());
    }

    @Override
    public OrderTimeoutOperations operations() {
        return new RoutingOperations(this);
    }

    @Override
    public PauseControl pauses() {
        return new PauseOfAllDatabases(this);
    }

    @Override
    public List<OrderTimeoutEngine> all() {
        return starters.values().stream()
                .flatMap(starter -> starter.engine().stream())
                .toList();
    }

    @Override
    public Map<String, HealthIssue> notOpened() {
        Map<String, HealthIssue> issues = new TreeMap<>();
        starters.forEach((name, starter) -> {
            if (starter.engine().isEmpty()) {
                issues.put(name, starter.issue());
            }
        });
        return issues;
    }

    @Override
    public synchronized void addListener(Listener listener) {
        listeners.add(listener);
        starters.keySet().forEach(listener::added);
        opened.forEach(engine -> engine.addListener(listener));
    }

    /** Throws for a mistake, such as a handler that cannot run, but not for a database that is down. */
    @Override
    public void start() {
        if (running) {
            return;
        }
        Set<EngineStarter> open = starters.values().stream()
                .filter(starter -> starter.engine().isPresent())
                .collect(Collectors.toSet());
        PauseOfAllDatabases.spreadAmong(all());
        running = true;
        List<CompletableFuture<Void>> tries = new ArrayList<>();
        for (EngineStarter starter : starters.values()) {
            starter.begin(true);
            if (open.contains(starter)) {
                tries.add(starter.attempt());
            }
        }
        awaitAll(tries);
        for (CompletableFuture<Void> tried : tries) {
            try {
                if (tried.isDone()) {
                    SharedThreads.join(tried);
                }
            } catch (StoreUnavailableException outage) {
                // Its starter has logged that, and tries again.
            } catch (RuntimeException mistake) {
                stop();
                throw mistake;
            }
        }
        if (hasWorkers) {
            following.start();
        }
    }

    @Override
    public void stop() {
        running = false;
        following.close();
        inParallel(starters.values(), EngineStarter::stop).join();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public boolean isAutoStartup() {
        return autoStartup;
    }

    @Override
    public void close() {
        following.close();
        awaitAll(List.of(inParallel(starters.values(), EngineStarter::close)));
    }

    /** Opens a database that is new. Throws for one that the shop has not declared, or that cannot be opened. */
    OrderTimeoutEngine named(@Nullable String name) {
        if (name == null || !databases.names().contains(name)) {
            // Without workers, nothing else notices that it has gone.
            Optional.ofNullable(name).ifPresent(this::remove);
            throw DatabaseNames.notDeclared(name);
        }
        EngineStarter known = starters.get(name);
        return (known == null ? starterOf(name) : known).await(LONGEST_WAIT);
    }

    List<String> validNames() {
        return databases.names().stream().filter(DatabaseNames::isValid).toList();
    }

    private Duration followNames() {
        Set<String> known = Set.copyOf(starters.keySet());
        Set<String> names = Set.copyOf(databases.names());
        known.stream().filter(name -> !names.contains(name)).forEach(this::remove);
        // A name that is refused must not keep out those after it.
        names.stream()
                .sorted(Comparator.comparing(name -> !DatabaseNames.isValid(name)))
                .forEach(this::starterOf);
        return READ_NAMES_EVERY;
    }

    private synchronized EngineStarter starterOf(String name) {
        DatabaseNames.requireValid(name);
        EngineStarter starter = starters.get(name);
        if (starter == null) {
            starter = new EngineStarter(name, () -> open(name), this::startEngine);
            starters.put(name, starter);
            listeners.forEach(listener -> listener.added(name));
            starter.begin(running);
        }
        return starter;
    }

    private synchronized void remove(String name) {
        EngineStarter starter = starters.remove(name);
        if (starter == null) {
            return;
        }
        opened.removeIf(engine -> engine.database().equals(Optional.of(name)));
        listeners.forEach(listener -> listener.removed(name));
        new SharedThreads("stop").execute(starter::close);
    }

    private OrderTimeoutEngine open(String name) {
        OrderTimeoutEngine engine = factory.apply(name);
        synchronized (this) {
            if (starters.containsKey(name)) {
                opened.add(engine);
                listeners.forEach(engine::addListener);
            }
        }
        return engine;
    }

    private void startEngine(OrderTimeoutEngine engine) {
        if (!all().contains(engine)) {
            PauseOfAllDatabases.spreadAmong(
                    Stream.concat(all().stream(), Stream.of(engine)).toList());
        }
        engine.start();
    }

    private List<CompletableFuture<Void>> tryAll() {
        List<CompletableFuture<Void>> tries =
                starters.values().stream().map(EngineStarter::attempt).toList();
        awaitAll(tries);
        return tries;
    }

    private static void awaitAll(List<CompletableFuture<Void>> work) {
        CompletableFuture.allOf(work.toArray(CompletableFuture<?>[]::new))
                .exceptionally(failed -> null)
                .completeOnTimeout(null, LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private static CompletableFuture<Void> inParallel(
            Collection<EngineStarter> starters, Consumer<EngineStarter> action) {
        return CompletableFuture.allOf(starters.stream()
                .map(starter -> CompletableFuture.runAsync(() -> action.accept(starter), new SharedThreads("stop")))
                .toArray(CompletableFuture<?>[]::new));
    }
}
