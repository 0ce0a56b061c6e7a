package io.ordertimeout.domain.order;

import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.Ids;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * An order as the shop asked for it. Terms never change, so they are kept apart from {@link Order}: cancelling an order
 * costs the same whatever its metadata weighs.
 *
 * @param deadline null for the default timeout
 * @param context what the caller wants restored when its events are handled, such as a tenant
 */
public record OrderTerms(
        String id,
        @Nullable Deadline deadline,
        Reminders reminders,
        @Nullable String customerId,
        Money price,
        @Nullable JsonObject metadata,
        @Nullable String context) {
    public OrderTerms {
        Ids.id("id", id);
        Ids.context(context);
        if (customerId != null) {
            Ids.reference("customerId", customerId);
        }
    }

    public OrderTerms(
            String id,
            @Nullable Deadline deadline,
            Reminders reminders,
            @Nullable String customerId,
            Money price,
            @Nullable JsonObject metadata) {
        this(id, deadline, reminders, customerId, price, metadata, null);
    }

    /** Whether these terms repeat earlier ones. The same JSON can be spelt in many ways, which the caller judges. */
    boolean repeats(OrderTerms earlier, BiPredicate<JsonObject, JsonObject> sameJson) {
        boolean sameMetadata = Objects.equals(metadata, earlier.metadata)
                || (metadata != null && earlier.metadata != null && sameJson.test(metadata, earlier.metadata));
        return sameMetadata
                && earlier.equals(
                        new OrderTerms(id, deadline, reminders, customerId, price, earlier.metadata, earlier.context));
    }

    OrderTerms withPrice(Money other) {
        return new OrderTerms(id, deadline, reminders, customerId, other, metadata, context);
    }
}
