package io.ordertimeout.example.shop;

import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.NewPayment;
import io.ordertimeout.spring.OnOrderCancelled;
import io.ordertimeout.spring.OnOrderPaid;
import io.ordertimeout.spring.OnRefundRequired;
import io.ordertimeout.spring.OrderInfo;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.PaymentCheck;
import io.ordertimeout.spring.RefundEvent;
import io.ordertimeout.spring.Verdict;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** All that the shop's orders have to do with order-timeout. A handler's writes commit exactly once. */
@Component
record OrderDeadlines(OrderTimeouts timeouts, ShopMapper shop, Gateway gateway) implements PaymentCheck {
    OrderInfo start(String id, long amount) {
        return timeouts.place(NewOrder.of(id).amount(amount));
    }

    /** For a countdown. The buyer's own clock may be minutes off. */
    Duration timeLeft(String id) {
        return timeouts.timeLeft(id);
    }

    void onGatewayCallback(Gateway.Payment payment) {
        timeouts.pay(payment.orderId(), NewPayment.of(payment.id()).amount(payment.amount()));
    }

    /** A late payment may have come after {@link #reportAllPayments} ran. What the buyer's browser says is no proof, so ask again. */
    void onReturnFromGateway(String id, String paymentId) {
        OrderInfo order = timeouts.find(id).orElseThrow();
        if (order.status() != OrderInfo.Status.PENDING && !paymentId.equals(order.paymentId())) {
            reportAllPayments(id);
        }
    }

    void cancelForBuyer(String id) {
        timeouts.cancel(id, "buyer");
    }

    @Override
    public Verdict check(OrderInfo order) {
        return gateway.queryAndClose(order.id()).stream()
                .findFirst()
                .map(payment -> Verdict.paid(payment.id(), payment.amount()))
                .orElse(Verdict.unpaid());
    }

    /**
     * An order that has ended gets no payment check, so a payment whose callback was lost would be kept in silence. Reporting a known one
     * again changes nothing, and any other is refunded. In a group of its own, since inline it would make the buyer wait for the gateway.
     */
    @OnOrderPaid(group = "gateway")
    @OnOrderCancelled(group = "gateway")
    void reportAllPayments(String id) {
        gateway.queryAndClose(id).forEach(this::onGatewayCallback);
    }

    /** Inline, so the order is paid here by the time that the gateway sends the buyer back. */
    @OnOrderPaid(inline = true)
    void paid(String id) {
        if (shop.isOnSale(id)) {
            shop.setStatus(id, "PAID");
        } else {
            shop.setStatus(id, "UNAVAILABLE");
            timeouts.refund(id, "withdrawn from sale");
        }
    }

    @OnOrderCancelled(inline = true)
    void cancelled(String id) {
        shop.cancelAndRestock(id);
    }

    @OnRefundRequired
    void refund(RefundEvent refund) {
        gateway.refund(refund.paymentId(), refund.eventId());
    }
}
