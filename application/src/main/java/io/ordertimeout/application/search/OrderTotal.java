package io.ordertimeout.application.search;

import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.OrderStatus;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The orders that ended in one way, in one currency.
 *
 * @param refunded true for the paid orders whose refund the shop has requested
 * @param amount in minor units; an order without one adds nothing
 */
public record OrderTotal(
        OrderStatus status,
        @Nullable CancelReason cancelReason,
        boolean refunded,
        @Nullable String currency,
        long count,
        BigInteger amount) {}
