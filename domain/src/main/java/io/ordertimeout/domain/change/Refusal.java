package io.ordertimeout.domain.change;

/** Why a well-formed call was not carried out. */
public enum Refusal {

    /** The payment cannot count for this order. It is recorded, and the shop must give it back. */
    REFUND_REQUIRED,
    /** The order has recorded as many payments as it can. */
    TOO_MANY_PAYMENTS,
    ORDER_PENDING,
    ORDER_PAID,
    ORDER_CANCELLED,
    /** The shop is being asked about the payment, and may be closing the trade at its gateway. */
    PAYMENT_CHECK_BEGUN,
    TIMER_EXISTS,
    TIMER_FIRED,
    TIMER_CANCELLED
}
