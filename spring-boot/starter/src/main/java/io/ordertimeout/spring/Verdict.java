package io.ordertimeout.spring;

import org.jspecify.annotations.Nullable;

/** The answer of a {@link PaymentCheck}. */
public sealed interface Verdict {

    /** The gateway has this payment. A null amount or currency is not compared with the order's. */
    record Paid(
            String paymentId,
            @Nullable Long amount,
            @Nullable String currency,
            @Nullable String metadata) implements Verdict {}

    /** The order was not paid, and no longer can be. */
    record Unpaid() implements Verdict {}

    /** The amount is in minor units. If it is not the order's, the order is cancelled and the payment refunded. */
    static Verdict paid(String paymentId, long amount) {
        return paid(NewPayment.of(paymentId).amount(amount));
    }

    /** The same, and checks the currency too. */
    static Verdict paid(String paymentId, long amount, String currency) {
        return paid(NewPayment.of(paymentId).amount(amount, currency));
    }

    /** The same, without checking the amount. */
    static Verdict paid(String paymentId) {
        return paid(NewPayment.of(paymentId));
    }

    /** The same, with a decimal amount or with metadata. */
    static Verdict paid(NewPayment payment) {
        return new Paid(payment.paymentId(), payment.amount(), payment.currency(), payment.metadata());
    }

    /** The order is cancelled. */
    static Verdict unpaid() {
        return new Unpaid();
    }
}
