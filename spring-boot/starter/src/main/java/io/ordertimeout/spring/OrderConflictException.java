package io.ordertimeout.spring;

import java.util.List;

/** An order's id is taken by a cancelled order, or by one with other values. So the deadline that was asked for is not running. */
public final class OrderConflictException extends RuntimeException {

    private final transient List<OrderInfo> existing;

    /** Takes at least one order. */
    public OrderConflictException(List<OrderInfo> existing) {
        super(describe(existing.get(0))
                + (existing.size() > 1 ? " " + (existing.size() - 1) + " more ids are taken." : ""));
        this.existing = List.copyOf(existing);
    }

    /** The orders that have the ids. */
    public List<OrderInfo> existing() {
        return existing;
    }

    private static String describe(OrderInfo order) {
        return "The order " + order.id()
                + (order.status() == OrderInfo.Status.CANCELLED
                        ? " was cancelled. To open it again, place it under a new id."
                        : " was placed with other values. To change it, use reschedule or reprice.");
    }
}
