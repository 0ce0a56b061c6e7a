package io.ordertimeout.example.shop;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Stands in for a payment gateway. Like a real one, it takes no part in the shop's transactions. */
@Component
class Gateway {
    record Payment(String id, String orderId, long amount) {}

    private final List<Payment> payments = new ArrayList<>();
    private final Map<String, String> refunds = new HashMap<>();

    synchronized Payment pay(String orderId, long amount) {
        Payment payment = new Payment("P" + (payments.size() + 1), orderId, amount);
        payments.add(payment);
        return payment;
    }

    /** All the order's payments. A real gateway would now take no more. This one does, to show what becomes of a late one. */
    synchronized List<Payment> queryAndClose(String orderId) {
        return payments.stream()
                .filter(payment -> payment.orderId().equals(orderId))
                .toList();
    }

    /** A handler's call to another system may be repeated. The key makes that harmless. */
    synchronized void refund(String paymentId, String idempotencyKey) {
        refunds.putIfAbsent(idempotencyKey, paymentId);
    }

    /** A payment that was refunded twice would be listed twice. */
    synchronized List<Payment> refunded() {
        return refunds.values().stream()
                .flatMap(id -> payments.stream().filter(payment -> payment.id().equals(id)))
                .toList();
    }
}
