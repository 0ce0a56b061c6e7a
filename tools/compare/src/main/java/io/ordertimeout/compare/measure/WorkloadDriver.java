package io.ordertimeout.compare.measure;

import io.ordertimeout.compare.workload.PlannedOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Places orders, pays them and runs actions, each at its time. Orders that arrive during one call share the next. */
final class WorkloadDriver {
    private static final int PAYERS = 32;

    private final Trial trial;
    private final List<TimedAction> timeline = new ArrayList<>();
    private final List<PlannedOrder> arrived = new ArrayList<>();
    private final List<String> paying = new ArrayList<>();

    WorkloadDriver(Trial trial, List<PlannedOrder> orders, List<TimedAction> actions) {
        this.trial = trial;
        for (PlannedOrder order : orders) {
            if (order.placeAt() != null) {
                timeline.add(new TimedAction(order.placeAt(), () -> arrived.add(order)));
            }
            if (order.payAt() != null) {
                timeline.add(new TimedAction(order.payAt(), () -> paying.add(order.id())));
            }
        }
        timeline.addAll(actions);
        timeline.sort(Comparator.comparing(TimedAction::at));
    }

    void run() {
        ExecutorService payers = Executors.newFixedThreadPool(PAYERS);
        List<CompletableFuture<Void>> payments = new ArrayList<>();
        long start = System.nanoTime();
        try {
            for (int next = 0; next < timeline.size(); ) {
                trial.sleep(timeline.get(next).at().minusNanos(System.nanoTime() - start));
                Duration now = Duration.ofNanos(System.nanoTime() - start);
                while (next < timeline.size() && timeline.get(next).at().compareTo(now) <= 0) {
                    timeline.get(next++).action().run();
                }
                trial.arrive(arrived);
                arrived.clear();
                paying.forEach(id -> payments.add(CompletableFuture.runAsync(() -> trial.pay(id), payers)));
                paying.clear();
            }
        } finally {
            payers.shutdown();
            CompletableFuture.allOf(payments.toArray(CompletableFuture<?>[]::new))
                    .join();
        }
    }
}
