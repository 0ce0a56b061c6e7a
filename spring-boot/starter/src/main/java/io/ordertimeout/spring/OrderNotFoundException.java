package io.ordertimeout.spring;

/** No order has the id: it was never placed, its transaction has not committed yet, or retention has deleted it. */
public final class OrderNotFoundException extends RuntimeException {

    /** Takes the id that was asked for. */
    public OrderNotFoundException(String id) {
        super("No order has the id " + id);
    }
}
