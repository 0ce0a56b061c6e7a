package io.ordertimeout.spring;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Gives orders a deadline, and decides between their payment and their timeout. Inject it.
 *
 * <p>A call joins the caller's transaction, or makes its own. Inside a read-only transaction, or one on another {@code
 * DataSource}, a call that writes throws {@code IllegalTransactionStateException}. A value that breaks its rule throws
 * {@code IllegalArgumentException}, and a failure of the database Spring's {@code DataAccessException}.
 *
 * <p>Amounts are in minor units, such as cents.
 */
public interface OrderTimeouts {

    /**
     * Starts the order's deadline. Repeating the call changes nothing.
     *
     * @throws OrderConflictException if the id belongs to a cancelled order, or to one with other values
     */
    OrderInfo place(NewOrder order);

    /**
     * Places many orders in a few statements, and returns them in the same order.
     *
     * @throws OrderConflictException after the others are placed, so a caller that catches it keeps them
     */
    List<OrderInfo> placeAll(List<NewOrder> orders);

    /**
     * Reports a payment. Repeating the call gives the same result and no second event. One that came too late, came
     * second, or has the wrong amount does not count, and goes to {@link OnRefundRequired}.
     *
     * @param paymentId the gateway's name for the payment
     * @throws OrderNotFoundException for an id that was never placed, so that the gateway calls again
     */
    PayResult pay(String id, String paymentId, long amount);

    /** The same, and checks the currency too. */
    PayResult pay(String id, String paymentId, long amount, String currency);

    /** The same, without checking the amount. */
    PayResult pay(String id, String paymentId);

    /**
     * Cancels at once, with no payment check. {@link OnOrderCancelled} runs as after a timeout.
     *
     * @throws OrderNotFoundException for an id that was never placed, as do the calls below
     */
    ChangeResult cancel(String id);

    /** Moves the deadline to this long from now. */
    ChangeResult reschedule(String id, Duration timeout);

    /** Moves the deadline to this instant. */
    ChangeResult reschedule(String id, Instant expiresAt);

    /** Adds to the present deadline, and does so again each time that it is called. */
    ChangeResult extend(String id, Duration by);

    /** Changes the amount that a payment must have. The currency stays. */
    ChangeResult reprice(String id, long amount);

    /** Changes the amount and the currency that a payment must have. */
    ChangeResult reprice(String id, long amount, String currency);

    /** The order as the caller's transaction sees it. */
    Optional<OrderInfo> find(String id);

    /**
     * Holds all timeouts on every instance until {@link #resume}, as while the gateway is down.
     */
    void pause();

    /** Holds all timeouts for this long. */
    void pause(Duration duration);

    /** Ends the pause. Buyers get as long again to pay as it lasted, and at most the default timeout. */
    void resume();

    /** Ends the pause, and gives buyers this long to pay. */
    void resume(Duration grace);
}
