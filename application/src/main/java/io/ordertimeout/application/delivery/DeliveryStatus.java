package io.ordertimeout.application.delivery;

/** How far an event has come on its way to one receiver. */
public enum DeliveryStatus {
    PENDING,
    RETRYING,
    DELIVERED,
    DEAD,
    /** Dead, and given up by an operator. It is kept to show that its receiver was never told. */
    DISCARDED
}
