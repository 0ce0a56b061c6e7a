package io.ordertimeout.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a bean's method that handles every event of an order. Like every handler it takes one parameter: the order's
 * id, the {@link OrderEvent}, or a {@code List} of either.
 *
 * <p>A handler runs in a transaction of the application's own manager, which commits its writes together with the mark
 * that it has run. So those writes happen exactly once, and anything outside the database at least once. Any exception
 * rolls back, and the event is tried again later. Events come in no fixed order.
 *
 * <p>A {@code List} holds what is due: one event when idle, and in a burst as many as take about a second, up to {@link #maxBatch}. A list that fails is split until the
 * bad event stands alone.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface OnOrderEvent {

    /** Handlers of one event and group share a transaction. Another group succeeds and fails apart. Letters, digits, {@code . _ -}. */
    String group() default "";

    /** The most events in a {@code List}, from 1 to 500. Within a group, the lowest holds. */
    int maxBatch() default 500;

    /**
     * Where a call of {@link OrderTimeouts} in this application makes the change, the handler runs inside that call's transaction. So its
     * writes are there when the call returns, and its exception reaches the caller and undoes both. Any other change, such as a timeout,
     * reaches it after the commit as usual. The methods of a group must agree.
     */
    boolean inline() default false;
}
