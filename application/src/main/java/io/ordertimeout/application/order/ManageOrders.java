package io.ordertimeout.application.order;

import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.order.Note;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderChange;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.port.InboundPort;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.Ids;
import io.ordertimeout.domain.value.Money;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Pays, refunds, reschedules, reprices and reads orders. A call about one order is empty for an unknown id. */
@InboundPort
public final class ManageOrders {

    private final OrderStore orders;
    private final ChangeListener listener;

    public ManageOrders(OrderStore orders, ChangeListener listener) {
        this.orders = orders;
        this.listener = listener;
    }

    public Optional<OrderChange> pay(String id, Payment payment) {
        return change(id, (order, now) -> order.pay(payment, now));
    }

    /** For a paid order that the shop cannot fulfil. */
    public Optional<OrderChange> refund(String id, @Nullable Note note) {
        return change(id, (order, now) -> order.requestRefund(note, now));
    }

    public Optional<OrderChange> reschedule(String id, Deadline deadline) {
        return change(id, (order, now) -> order.reschedule(deadline, now));
    }

    /** Unlike the other calls, this one is not safe to repeat: each call extends the deadline again. */
    public Optional<OrderChange> extend(String id, Duration by) {
        return change(id, (order, now) -> order.extend(by, now));
    }

    public Optional<OrderChange> reprice(String id, Money price) {
        return change(id, (order, now) -> order.reprice(price, now));
    }

    public Optional<PlacedOrder> find(String id) {
        return orders.find(List.of(Ids.id("id", id))).stream().findFirst();
    }

    private Optional<OrderChange> change(String id, Decision<Order> decision) {
        return orders.change(Ids.id("id", id), decision).map(change -> change.publishTo(listener));
    }
}
