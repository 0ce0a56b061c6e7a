package io.ordertimeout.spring;

/**
 * Declare one as a bean, and no order times out before it is asked whether the order was paid after all. It runs outside
 * any transaction.
 */
@FunctionalInterface
public interface PaymentCheck {

    /** Asks the gateway, and closes the trade there if it is unpaid. Any exception means: ask again. */
    Verdict check(OrderInfo order) throws Exception;
}
