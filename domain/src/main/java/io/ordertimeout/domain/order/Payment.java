package io.ordertimeout.domain.order;

import io.ordertimeout.domain.value.Ids;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import org.jspecify.annotations.Nullable;

/**
 * A payment that the shop reports for an order.
 *
 * @param id the gateway's name for it
 * @param money what the buyer paid for this order, as far as the shop says
 * @param metadata what the shop needs to refund it, such as the channel
 */
public record Payment(String id, Money money, @Nullable JsonObject metadata) {

    public Payment {
        Ids.reference("paymentId", id);
    }

    public Payment(String id, Money money) {
        this(id, money, null);
    }

    public Payment(String id) {
        this(id, Money.UNSTATED);
    }

    /** With only what its money adds to the price that it pays, since the order has the rest. */
    Payment beyond(Money price) {
        return new Payment(
                id,
                new Money(
                        price.amount() == null ? money.amount() : null,
                        price.currency() == null ? money.currency() : null),
                metadata);
    }
}
