package io.ordertimeout.spring;

/** What became of a call that cancels, refunds, reschedules or reprices an order. */
public enum ChangeResult {
    /** The order is now as the call asked. */
    DONE,
    /** Refused, as the order is paid. */
    ORDER_PAID,
    /** Refused, as the order is cancelled. */
    ORDER_CANCELLED,
    /** The deadline cannot move, as the {@link PaymentCheck} is being asked and may be closing the trade. */
    PAYMENT_CHECK_BEGUN,
    /** There is nothing to refund, as the order is not paid yet. */
    ORDER_PENDING
}
