package io.ordertimeout.compare.variant;

import io.ordertimeout.application.dispatch.Firing;
import io.ordertimeout.compare.measure.Contender.CancellationListener;
import io.ordertimeout.compare.shop.ShopOrders;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.spring.OnOrderCancelled;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The shop's handler, which also reports when it has committed, and which path had noticed each deadline. */
final class CancellationHandler implements ChangeListener {
    /** Of an order that timed out in the process before this one. */
    private static final String UNKNOWN_PATH = "unknown";

    /** The handler may commit before this listener has been told, so its report waits a moment for the path. */
    private static final long WAIT_FOR_PATH_MILLIS = 200;

    private final Map<String, CompletableFuture<String>> firedBy = new ConcurrentHashMap<>();
    private final ShopOrders orders;
    private final CancellationListener listener;
    private final Clock clock;

    CancellationHandler(ShopOrders orders, CancellationListener listener, Clock clock) {
        this.orders = orders;
        this.listener = listener;
        this.clock = clock;
    }

    /** Reports every id, changed or not, so that the conditional update cannot hide a second delivery. */
    @OnOrderCancelled
    public void cancelled(List<String> ids) {
        orders.cancel(ids);
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                Instant now = clock.instant();
                for (String id : ids) {
                    var unused = pathOf(id)
                            .completeOnTimeout(UNKNOWN_PATH, WAIT_FOR_PATH_MILLIS, TimeUnit.MILLISECONDS)
                            .thenAccept(path -> listener.cancelled(id, path, now));
                }
            }
        });
    }

    @Override
    public void committed(List<? extends Change<?>> changes) {
        for (Change<?> change : changes) {
            Firing firing = Firing.of(change);
            if (firing != null) {
                pathOf(change.after().alarmKey().id()).complete(firing.by().name());
            }
        }
    }

    private CompletableFuture<String> pathOf(String id) {
        return firedBy.computeIfAbsent(id, first -> new CompletableFuture<>());
    }
}
