package io.ordertimeout.spring;

/** What became of a payment. Either way it is recorded, so the gateway can be told that the call succeeded. */
public enum PayResult {
    /** The order is paid, by this payment. {@link OnOrderPaid} follows. */
    PAID,
    /** The payment does not count. {@link OnRefundRequired} follows. */
    REFUND_REQUIRED
}
