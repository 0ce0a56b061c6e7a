package io.ordertimeout.domain.order;

import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.port.InboundPort;
import io.ordertimeout.domain.value.Ids;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Ends unpaid orders: when their alarm fires, or when the shop asks. */
@InboundPort
public final class CancelOrder {
    private final OrderStore orders;
    private final DeadlinePolicy policy;
    private final ChangeListener listener;

    public CancelOrder(OrderStore orders, DeadlinePolicy policy, ChangeListener listener) {
        this.orders = orders;
        this.policy = policy;
        this.listener = listener;
    }

    /** Cancels those of the orders that are due, in one transaction. One that is due for a reminder gets that. */
    public void onAlarms(Collection<String> ids, FiredBy firedBy) {
        listener.committed(orders.changeSkippingLocked(ids, policy.onAlarm(firedBy)));
    }

    /** Cancels at once, with no payment check and whatever the pause. Empty for an unknown id. */
    public Optional<OrderChange> onRequest(String id, @Nullable Note note) {
        return orders.change(Ids.id("id", id), (order, now) -> order.cancel(note, now))
                .map(change -> change.publishTo(listener));
    }
}
