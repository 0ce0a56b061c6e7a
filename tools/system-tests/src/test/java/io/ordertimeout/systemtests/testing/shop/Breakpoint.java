package io.ordertimeout.systemtests.testing.shop;

/** Where a test can hold a thread of the shop, to kill it just there. Those named IN_ are between writes and their commit. */
public enum Breakpoint {
    IN_CHECKOUT,
    IN_LIST_HANDLER,
    IN_SINGLE_HANDLER,
    /** The writes are committed, and the starter has not heard so yet. */
    AFTER_HANDLER_COMMIT,
    IN_INLINE_HANDLER,
    /** The payment and its inline handler's write are committed, and the caller has no answer yet. */
    AFTER_PAYMENT_COMMIT
}
