package io.ordertimeout.spring.support;

import static io.ordertimeout.domain.value.JsonObject.textOf;

import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import io.ordertimeout.spring.NewPayment;
import io.ordertimeout.spring.OrderEvent;
import io.ordertimeout.spring.OrderInfo;
import io.ordertimeout.spring.RefundEvent;
import io.ordertimeout.spring.TimerEvent;
import io.ordertimeout.spring.TimerInfo;

/** Turns the domain's values into those of the public API, and back. */
public final class ApiValues {

    private ApiValues() {}

    public static OrderInfo of(PlacedOrder placed) {
        Order order = placed.order();
        CancelReason reason = order.cancelReason();
        Payment payment = order.payment();
        return new OrderInfo(
                order.id(),
                OrderInfo.Status.valueOf(order.status().name()),
                order.createdAt(),
                order.expiresAt(),
                order.status() == OrderStatus.PENDING ? null : order.state().at(),
                reason == null ? null : OrderInfo.CancelReason.valueOf(reason.name()),
                payment == null ? null : payment.id(),
                order.price().amount(),
                order.price().currency(),
                placed.terms().customerId(),
                textOf(placed.terms().metadata()),
                payment == null ? null : textOf(payment.metadata()),
                order.note(),
                order.refundedAt());
    }

    public static TimerInfo of(Timer timer) {
        return new TimerInfo(
                timer.id().kind(),
                timer.id().key(),
                TimerInfo.Status.valueOf(timer.status().name()),
                timer.fireAt(),
                textOf(timer.payload()));
    }

    public static OrderEvent of(Event.OfOrder event) {
        OrderInfo order = of(event.order());
        return new OrderEvent(
                event.id(),
                OrderEvent.Type.valueOf(event.detail().type().name().substring("ORDER_".length())),
                event.timestamp(),
                order,
                event.detail() instanceof EventDetail.Reminder reminder ? reminder.before() : null,
                event.detail() instanceof EventDetail.Refund refund
                        ? new RefundEvent(
                                event.id(),
                                event.timestamp(),
                                order,
                                refund.paymentId(),
                                refund.money().amount(),
                                refund.money().currency(),
                                RefundEvent.Reason.valueOf(refund.reason().name()),
                                textOf(refund.metadata()))
                        : null);
    }

    public static TimerEvent of(Event.OfTimer event) {
        return new TimerEvent(event.id(), event.timestamp(), of(event.timer()));
    }

    public static Payment toPayment(NewPayment payment) {
        InvalidValueException.requirePresent("payment", payment);
        return new Payment(
                payment.paymentId(),
                new Money(payment.amount(), payment.currency()),
                payment.metadata() == null ? null : JsonObject.of("metadata", payment.metadata()));
    }
}
