package io.ordertimeout.systemtests.soak;

import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.systemtests.testing.shop.Item;
import io.ordertimeout.systemtests.testing.shop.ShopTables;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import tools.jackson.databind.JsonNode;

/** Runs a plan: traffic and faults together, then time to settle, then a reading of all that is stored. */
final class FaultRun {
    /** Longer than any promise allows. What has not settled by then is the checker's to report. */
    private static final Duration SETTLING = Duration.ofMinutes(2);

    private final Deployment deployment;
    private final LoadBalancer balancer;
    private final Map<String, Long> firstSeen = new ConcurrentHashMap<>();
    private final Set<String> pushedIds = ConcurrentHashMap.newKeySet();
    private final Queue<SeenEvent> pushed = new ConcurrentLinkedQueue<>();

    private int secondsOfTraffic;

    private FaultRun(Deployment deployment) {
        this.deployment = deployment;
        this.balancer = new LoadBalancer(deployment.instances);
    }

    static History of(RunPlan plan) {
        StageTimer stages = new StageTimer();
        try (Deployment deployment = new Deployment(plan)) {
            deployment.start();
            stages.ended("Starting");
            return new FaultRun(deployment).run(plan, stages);
        }
    }

    private History run(RunPlan plan, StageTimer stages) {
        deployment.receiver.answer(this::receive);
        RecordingClient clients = new RecordingClient(balancer);
        FeedReader reader = new FeedReader(balancer, this::see);
        AtomicBoolean running = new AtomicBoolean(true);
        ExecutorService threads = Executors.newCachedThreadPool();
        try (Traffic traffic = new Traffic(clients)) {
            CompletableFuture<Void> reading = CompletableFuture.runAsync(
                    () -> {
                        while (running.get()) {
                            reader.readPage();
                            Sleep.millis(50);
                        }
                    },
                    threads);
            FaultInjector injector = new FaultInjector(deployment);
            long checkRequiredAfter = 0;
            if (plan.rollout()) {
                checkRequiredAfter = beginRollout(injector, traffic, plan, threads);
                stages.ended("The first instance's two restarts");
            }
            CompletableFuture<List<Pause>> pausing =
                    CompletableFuture.supplyAsync(() -> new PauseOperator(balancer).run(plan), threads);
            List<Outage> outages = runFaultsAndTraffic(injector, traffic, plan, threads);
            stages.ended("Faults");
            traffic.awaitEnd();
            stages.ended("The rest of the traffic");
            List<Pause> pauses = pausing.join();
            settle(() -> Stream.of("orders", "timers")
                    .allMatch(list -> balancer.get("/v1/" + list + "?status=PENDING&limit=1")
                            .get("items")
                            .isEmpty()));
            // A silenced instance may still hold the lock under which events are numbered.
            Map<String, Snapshot> rows = rows();
            long endings = rows.values().stream()
                    .filter(row -> !row.isPending() && !row.isCancelledTimer())
                    .count();
            FeedReader afterwards = new FeedReader(balancer, event -> {});
            settle(() ->
                    afterwards.catchUp().stream().filter(SeenEvent::isEnding).count() >= endings);
            long refunded = rows.values().stream().filter(Snapshot::isRefunded).count();
            settle(() -> afterwards.catchUp().stream()
                            .filter(SeenEvent::isRequestedRefund)
                            .count()
                    >= refunded);
            List<SeenEvent> feed = afterwards.catchUp();
            Rollout rollout = new Rollout(outages, checkRequiredAfter);
            List<String> owed = feed.stream()
                    .filter(event -> !plan.rollout() || rollout.mustPush(event))
                    .map(SeenEvent::id)
                    .toList();
            drain(() -> owed.stream().filter(id -> !pushedIds.contains(id)).count());
            ShopTables shop = deployment.shopTables();
            int cancelled = shop.orders("CANCELLED").size();
            drain(() -> cancelled - shop.releases(Item.TEA).size());
            // A repeat may yet be waiting for a lease to end.
            settle(() -> hasNoBacklog(Item.TEA.receiver()));
            running.set(false);
            reading.join();
            stages.ended("Settling and reading");
            return new History(
                    plan,
                    clients.calls(),
                    outages,
                    pauses,
                    checkRequiredAfter,
                    deployment.gateway.asks(),
                    rows,
                    feed,
                    reader.catchUp(),
                    List.copyOf(pushed),
                    firstSeen,
                    shop.releases(Item.TEA),
                    shop.stock(Item.TEA) - ShopTables.INITIAL_STOCK);
        } finally {
            threads.shutdownNow();
        }
    }

    /**
     * The plan's own time starts after this, or on a slow machine it could be over before any instance is updated. Returns
     * the last time at which no payment check was required.
     */
    private long beginRollout(FaultInjector injector, Traffic traffic, RunPlan plan, Executor threads) {
        CompletableFuture<Long> required = CompletableFuture.supplyAsync(deployment::awaitCheckRequired, threads);
        keepUp(traffic, plan, CompletableFuture.runAsync(injector::updateFirstInstance, threads));
        long checkRequiredAfter = required.orTimeout(1, TimeUnit.MINUTES).join();
        // The pending orders show whether the old instances cancel unasked. New ones would only add to those excused.
        injector.killFirstInstance();
        return checkRequiredAfter;
    }

    /**
     * In a rollout the clock stops for each restart, and the new orders with it. On a small machine a starting JVM and the
     * payment checks starve each other, and the queue that builds up would excuse most orders.
     */
    private List<Outage> runFaultsAndTraffic(FaultInjector injector, Traffic traffic, RunPlan plan, Executor threads) {
        if (!plan.rollout()) {
            traffic.start(plan);
            return injector.run(plan, new PlanClock());
        }
        PlanClock clock = new PlanClock();
        CompletableFuture<List<Outage>> faults =
                CompletableFuture.supplyAsync(() -> injector.run(plan, clock), threads);
        for (long at = 0; at < plan.length().toMillis() || !faults.isDone(); at += 1_000) {
            traffic.start(plan.oneSecond(++secondsOfTraffic));
            clock.sleepUntil(at + 1_000);
        }
        return faults.join();
    }

    private void keepUp(Traffic traffic, RunPlan plan, CompletableFuture<?> until) {
        while (!until.isDone()) {
            traffic.start(plan.oneSecond(++secondsOfTraffic));
            Sleep.millis(1_000);
        }
        until.join();
    }

    private boolean hasNoBacklog(String receiver) {
        return balancer.get("/v1/status").path("webhooks").values().stream()
                .anyMatch(each -> each.get("name").asString().equals(receiver)
                        && each.get("backlog").asLong() == 0);
    }

    private Receiver.Answer receive(Receiver.Call call) {
        SeenEvent event = SeenEvent.of(call.json());
        if (call.signed() && call.id().equals(event.id())) {
            see(event);
            pushed.add(event);
            pushedIds.add(event.id());
        }
        return Receiver.Answer.OK;
    }

    private void see(SeenEvent event) {
        firstSeen.putIfAbsent(event.id(), System.currentTimeMillis());
    }

    private Map<String, Snapshot> rows() {
        Map<String, Snapshot> rows = new HashMap<>();
        for (String list : List.of("orders", "timers")) {
            String cursor = "";
            do {
                JsonNode page = balancer.get("/v1/" + list + "?limit=1000&cursor=" + cursor);
                page.get("items").values().stream().map(Snapshot::of).forEach(row -> rows.put(row.id(), row));
                cursor = page.hasNonNull("next") ? page.get("next").asString() : null;
            } while (cursor != null);
        }
        return rows;
    }

    /** On a slow machine a receiver falls far behind the traffic, so only a standstill ends this wait. */
    private static void drain(LongSupplier left) {
        long before = Long.MAX_VALUE;
        for (long now = left.getAsLong(); now > 0 && now < before; now = left.getAsLong()) {
            settle(() -> left.getAsLong() <= 0);
            before = now;
        }
    }

    private static void settle(Callable<Boolean> done) {
        try {
            await().atMost(SETTLING)
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(300))
                    .until(done);
        } catch (ConditionTimeoutException unsettled) {
            System.out.println("The run has not settled yet. The checker says what is missing in the end.");
        }
    }
}
