package io.ordertimeout.systemtests.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The buyers. Orders come alone and in batches, with timeouts of 1 to 6 s. About half are paid, moved, repriced,
 * cancelled, refunded or placed again, half of those within 50 ms of the deadline, and some by two calls at once.
 */
final class Traffic implements AutoCloseable {
    private record Step(long afterMillis, Runnable action) {}

    private final RecordingClient clients;
    private final ScheduledExecutorService checkouts = Executors.newScheduledThreadPool(6);
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(28);
    private final AtomicInteger unfinished = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

    Traffic(RecordingClient clients) {
        this.clients = clients;
    }

    void start(RunPlan plan) {
        Random random = new Random(~plan.seed());
        for (int next = 0; next < plan.orders(); ) {
            long at = plan.length().toMillis() * next / plan.orders();
            int size = Math.min(plan.orders() - next, random.nextBoolean() ? 1 : random.nextInt(2, 40));
            List<Map<String, Object>> orders = new ArrayList<>();
            List<Step> followUps = new ArrayList<>();
            for (int i = 0; i < size; i++) {
                String id = Integer.toHexString(random.nextInt()) + "-" + next++;
                long timeout = random.nextLong(1_000, 6_000);
                Money price = new Money(random.nextLong(100, 100_000), "CNY");
                Map<String, Object> order = price.addTo(Map.of("id", id, "timeout", timeout + "ms"));
                orders.add(order);
                followUps.addAll(followUps(order, timeout, price, random));
            }
            schedule(checkouts, new Step(at, () -> {
                // Queues behind the calls that are overdue, or on a slow machine every payment would come too late.
                CompletableFuture.runAsync(() -> {}, threads).join();
                clients.place(orders);
                followUps.forEach(step -> schedule(threads, step));
            }));
        }
    }

    /** On a slow machine the traffic falls far behind its plan, so only a standstill fails. */
    void awaitEnd() {
        while (unfinished.get() > 0) {
            int before = finished.get();
            await().atMost(Duration.ofMinutes(3)).until(() -> unfinished.get() == 0 || finished.get() > before);
        }
        assertThat(failures).isEmpty();
    }

    @Override
    public void close() {
        checkouts.shutdownNow();
        threads.shutdownNow();
    }

    private List<Step> followUps(Map<String, Object> order, long timeout, Money price, Random random) {
        String id = order.get("id").toString();
        long when = random.nextBoolean() ? timeout + random.nextLong(-50, 50) : random.nextLong(timeout);
        String delay = random.nextLong(500, 5_000) + "ms";
        Payment right = new Payment("first-" + id, random.nextInt(4) == 0 ? Money.UNSTATED : price);
        Payment wrong =
                new Payment(right.id(), random.nextBoolean() ? price.plus(-1) : new Money(price.amount(), "USD"));
        Payment second = new Payment("second-" + id, price);
        Money newPrice = price.plus(50);
        Step pay = new Step(when, () -> clients.pay(id, right));
        Step reprice = new Step(when, () -> clients.reprice(id, newPrice));
        Step move = new Step(when, () -> clients.move(id, delay));
        Step cancel = new Step(when, () -> clients.cancel(id));
        Step refund = new Step(when, () -> clients.refund(id));
        String timer = Snapshot.TIMER_KIND + "/" + id;
        return switch (random.nextInt(50)) {
            case 0, 1, 2, 3 -> List.of(pay);
            case 4 -> List.of(pay, pay);
            case 5 -> List.of(pay, new Step(when, () -> clients.pay(id, second)));
            case 6 -> List.of(pay, cancel);
            case 7 -> List.of(pay, move);
            case 8, 9 -> List.of(move);
            case 10 -> List.of(cancel);
            case 11 -> List.of(new Step(0, () -> clients.setTimer(timer, delay)));
            case 12 ->
                List.of(new Step(0, () -> {
                    clients.setTimer(timer, timeout + "ms");
                    schedule(threads, new Step(when, () -> clients.cancelTimer(timer)));
                }));
            case 13 -> List.of(payInTurn(when, id, wrong, right));
            case 14 -> List.of(payInTurn(when, id, right, wrong));
            case 15 -> List.of(payInTurn(when, id, wrong, second));
            case 16 -> List.of(pay, reprice);
            case 17 -> List.of(reprice, payInTurn(when, id, new Payment(right.id(), newPrice)));
            case 18 -> List.of(reprice);
            case 19 -> List.of(new Step(when, () -> clients.place(List.of(order))));
            case 20 ->
                List.of(new Step(when, () -> {
                    clients.cancel(id);
                    clients.place(List.of(order, order));
                }));
            case 21 -> List.of(inTurn(when, pay, refund, refund, pay));
            case 22 ->
                List.of(new Step(when, () -> {
                    clients.pay(id, right);
                    schedule(threads, inTurn(0, refund));
                    schedule(threads, inTurn(0, refund));
                    clients.pay(id, second);
                }));
            case 23 -> List.of(pay, refund);
            case 24 -> List.of(inTurn(when, refund, pay));
            case 25 -> List.of(inTurn(when, cancel, refund));
            default -> List.of();
        };
    }

    private Step payInTurn(long when, String id, Payment... payments) {
        return new Step(when, () -> List.of(payments).forEach(payment -> clients.pay(id, payment)));
    }

    /** Each follows the one before at once, whatever its own delay. */
    private static Step inTurn(long when, Step... steps) {
        return new Step(when, () -> List.of(steps).forEach(step -> step.action().run()));
    }

    private void schedule(ScheduledExecutorService on, Step step) {
        unfinished.incrementAndGet();
        Future<?> unused = on.schedule(() -> take(step), step.afterMillis(), TimeUnit.MILLISECONDS);
    }

    private void take(Step step) {
        try {
            step.action().run();
        } catch (RuntimeException | AssertionError e) {
            failures.add(e);
        } finally {
            finished.incrementAndGet();
            unfinished.decrementAndGet();
        }
    }
}
