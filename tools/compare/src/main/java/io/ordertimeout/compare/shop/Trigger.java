package io.ordertimeout.compare.shop;

import io.ordertimeout.compare.measure.Contender.CancellationListener;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** How a shop notices a deadline, which is all that the variants differ in. It runs from when it is made. */
public interface Trigger extends AutoCloseable {
    @FunctionalInterface
    interface Factory {
        Trigger start(Shop shop, CancellationListener listener);
    }

    /** Runs inside the checkout's transaction. */
    default void placing(List<OrderToPlace> orders) {}

    /** Runs after the checkout's commit. */
    default void placed(List<OrderToPlace> orders) {}

    /** Runs inside the payment's transaction, and returns false if the payment is too late. */
    default boolean acceptPayment(String id) {
        return true;
    }

    /** Runs after the payment's commit. */
    default void paid(String id) {}

    /** Present if deadlines go by another clock than the shop's. */
    default Optional<Clock> ownClock() {
        return Optional.empty();
    }

    @Override
    void close();
}
