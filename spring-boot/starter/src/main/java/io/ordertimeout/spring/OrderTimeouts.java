package io.ordertimeout.spring;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
     * Places the orders whose ids it does not know, as when a shop with unpaid orders starts to use it, and leaves the others alone. Several
     * instances may call it at once. Call it outside a transaction, where it commits a few hundred at a time. Inside one it is far slower.
     *
     * @return how many it has placed
     */
    int adopt(List<NewOrder> orders);

    /**
     * Reports a payment. Repeating the call gives the same result and no second event. One that came too late, came
     * second, or has the wrong amount does not count, and goes to {@link OnRefundRequired}.
     *
     *
     * @throws OrderNotFoundException for an id that was never placed, so that the gateway calls again
     */
    PayResult pay(String id, NewPayment payment);

    /** The same, for the gateway's name for the payment and its amount. */
    default PayResult pay(String id, String paymentId, long amount) {
        return pay(id, NewPayment.of(paymentId).amount(amount));
    }

    /** The same, and checks the currency too. */
    default PayResult pay(String id, String paymentId, long amount, String currency) {
        return pay(id, NewPayment.of(paymentId).amount(amount, currency));
    }

    /** The same, without checking the amount. */
    default PayResult pay(String id, String paymentId) {
        return pay(id, NewPayment.of(paymentId));
    }

    /**
     * Cancels at once, with no payment check. {@link OnOrderCancelled} runs as after a timeout.
     *
     * @throws OrderNotFoundException for an id that was never placed, as do the calls below
     */
    default ChangeResult cancel(String id) {
        return cancel(id, null);
    }

    /** The same, with up to 200 characters on why, or who asked. They come back as {@link OrderInfo#note}. */
    ChangeResult cancel(String id, @Nullable String note);

    /**
     * For a paid order that the shop cannot fulfil, also from its {@link OnOrderPaid} handler. {@link OnRefundRequired} runs once, however often
     * this is called. The order stays paid, and gains {@link OrderInfo#refundedAt} and the note. Any other order is refused.
     */
    ChangeResult refund(String id, @Nullable String note);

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
     * For a countdown, by the clock that deadlines go by. Zero once the order is due or has ended.
     *
     * @throws OrderNotFoundException for an id that was never placed
     */
    Duration timeLeft(String id);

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
