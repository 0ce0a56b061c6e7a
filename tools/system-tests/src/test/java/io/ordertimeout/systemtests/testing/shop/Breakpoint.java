package io.ordertimeout.systemtests.testing.shop;

/** Where a test can hold a thread of the shop, to kill it just there. All but the last are between writes and their commit. */
public enum Breakpoint {
    IN_CHECKOUT,
    IN_LIST_HANDLER,
    IN_SINGLE_HANDLER,
    /** The writes are committed, and the starter has not heard so yet. */
    AFTER_HANDLER_COMMIT
}
