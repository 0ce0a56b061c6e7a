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
import io.ordertimeout.spring.calls.TransactionalOrderTimeouts;
import io.ordertimeout.spring.calls.TransactionalTimers;
import io.ordertimeout.spring.engine.Engines;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.engine.ShopBeans;
import io.ordertimeout.spring.engine.SimulatedTime;
import io.ordertimeout.spring.routing.EngineDataSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** Starts and stops the engines of a shop's {@link OrderDatabases} with the application, and passes each call to one or all of them. */
public final class EnginePerDatabase implements Engines, AutoCloseable {

    private final OrderDatabases declared;
    private final DeclaredDatabases databases;
    private final Loop following;
    private final boolean autoStartup;
    private final boolean hasWorkers;
    private volatile boolean running;

    /** Opens the databases. Throws if none can be opened, which points to a mistake more than to an outage. */
    public EnginePerDatabase(OrderDatabases declared, ShopBeans shop, Optional<SimulatedTime> time) {
        Function<String, EngineDataSource> dataSources =
                EngineDataSource.of(shop.transactions().dataSource(), declared);
        Function<String, OrderTimeoutEngine> factory = dataSources.andThen(
                own -> new OrderTimeoutEngine(own.access(declared.names().size()), shop.via(own), time));
        this.declared = declared;
        this.databases = new DeclaredDatabases(declared, factory, this::isRunning, shop.cures());
        this.following = new Loop("databases", databases::followNames);
        this.autoStartup = time.isEmpty();
        this.hasWorkers = shop.settings().worker().enabled();
        List<CompletableFuture<Void>> tries =
                databases.starters().stream().map(EngineStarter::attempt).toList();
        List<RuntimeException> failures = failuresOf(tries);
        if (!tries.isEmpty() && failures.size() == tries.size()) {
            close();
            throw failures.get(0);
        }
    }

    @Override
    public OrderTimeouts orders() {
        return new TransactionalOrderTimeouts(
                id -> databases.named(declared.databaseOf(id)).calls(),
                duration -> pauses().pause(duration, null),
                pauses()::resume);
    }

    @Override
    public Timers timers() {
        return new TransactionalTimers(
                id -> databases.named(declared.databaseOf(id.kind(), id.key())).calls());
    }

    @Override
    public OrderTimeoutOperations operations() {
        return new OperationsOfAllDatabases(databases);
    }

    @Override
    public PauseControl pauses() {
        return new PauseOfAllDatabases(databases);
    }

    @Override
    public List<OrderTimeoutEngine> all() {
        return databases.engines();
    }

    @Override
    public Map<String, List<HealthIssue>> issues() {
        return databases.issues();
    }

    @Override
    public void addListener(Listener listener) {
        databases.addListener(listener);
    }

    /** Throws for a mistake, such as a handler that cannot run, but not for a database that is down: its starter tries again. */
    @Override
    public void start() {
        if (running) {
            return;
        }
        List<EngineStarter> open = databases.starters().stream()
                .filter(starter -> starter.engine().isPresent())
                .toList();
        PauseOfAllDatabases.spreadAmong(all());
        running = true;
        databases.starters().forEach(starter -> starter.begin(true));
        for (RuntimeException failure :
                failuresOf(open.stream().map(EngineStarter::attempt).toList())) {
            if (!(failure instanceof StoreUnavailableException)) {
                stop();
                throw failure;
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
        inParallel(EngineStarter::stop).join();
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
        failuresOf(List.of(inParallel(EngineStarter::close)));
    }

    /** Waits for the work. What is not done within the longest wait has not failed. */
    private static List<RuntimeException> failuresOf(List<CompletableFuture<Void>> work) {
        List<RuntimeException> failures = new ArrayList<>();
        for (CompletableFuture<Void> limited : work.stream()
                .map(each -> each.copy()
                        .completeOnTimeout(null, DeclaredDatabases.LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS))
                .toList()) {
            try {
                SharedThreads.join(limited);
            } catch (RuntimeException e) {
                failures.add(e);
            }
        }
        return failures;
    }

    private CompletableFuture<Void> inParallel(Consumer<EngineStarter> action) {
        return CompletableFuture.allOf(databases.starters().stream()
                .map(starter -> CompletableFuture.runAsync(() -> action.accept(starter), new SharedThreads("stop")))
                .toArray(CompletableFuture<?>[]::new));
    }
}
