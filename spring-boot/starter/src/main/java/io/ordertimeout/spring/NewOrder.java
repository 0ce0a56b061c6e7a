package io.ordertimeout.spring;

import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.domain.value.Money;
import io.ordertimeout.spring.json.JsonText;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An order to place: {@code NewOrder.of("A1001").timeout(Duration.ofMinutes(15)).amount(1999, "CNY")}. Each method
 * returns a copy. Without a timeout or an instant, it gets {@code order-timeout.default-timeout}.
 *
 * @param metadata a JSON object
 */
public record NewOrder(
        String id,
        @Nullable Duration timeout,
        @Nullable Instant expiresAt,
        @Nullable Long amount,
        @Nullable String currency,
        @Nullable String customerId,
        @Nullable String metadata,
        List<Duration> reminders) {
    /** Refuses an order that has both forms of deadline. */
    public NewOrder {
        InvalidValueException.requirePresent("id", id);
        if (timeout != null && expiresAt != null) {
            throw new IllegalArgumentException("An order takes a timeout or expiresAt, not both");
        }
        metadata = JsonText.write("metadata", metadata);
        reminders = List.copyOf(reminders);
    }

    /** Takes the shop's own id for the order: 1 to 128 characters. */
    public static NewOrder of(String id) {
        return new NewOrder(id, null, null, null, null, null, null, List.of());
    }

    /** Counted from the placing. */
    public NewOrder timeout(Duration timeout) {
        InvalidValueException.requirePresent("timeout", timeout);
        return new NewOrder(id, timeout, expiresAt, amount, currency, customerId, metadata, reminders);
    }

    /** An instant in the past times out at once. */
    public NewOrder expiresAt(Instant expiresAt) {
        InvalidValueException.requirePresent("expiresAt", expiresAt);
        return new NewOrder(id, timeout, expiresAt, amount, currency, customerId, metadata, reminders);
    }

    /** What a payment must be, in minor units such as cents, and in a currency such as {@code CNY}. */
    public NewOrder amount(long amount, String currency) {
        return new NewOrder(id, timeout, expiresAt, amount, currency, customerId, metadata, reminders);
    }

    /** The same, for a shop with one currency. */
    public NewOrder amount(long amount) {
        return new NewOrder(id, timeout, expiresAt, amount, currency, customerId, metadata, reminders);
    }

    /** The same in major units, such as 19.99 yuan, by ISO 4217's digits. A fraction of a minor unit is refused, never rounded. */
    public NewOrder decimalAmount(BigDecimal amount, String currency) {
        Money money = Money.ofDecimal(amount, currency);
        return new NewOrder(id, timeout, expiresAt, money.amount(), money.currency(), customerId, metadata, reminders);
    }

    /** Comes back in the order's events. */
    public NewOrder customerId(@Nullable String customerId) {
        return new NewOrder(id, timeout, expiresAt, amount, currency, customerId, metadata, reminders);
    }

    /** A {@code Map}, a record or bean, or JSON text, of at most 8 KiB. It comes back in the order's events. */
    public NewOrder metadata(@Nullable Object metadata) {
        return new NewOrder(
                id, timeout, expiresAt, amount, currency, customerId, JsonText.write("metadata", metadata), reminders);
    }

    /** Has {@link OnOrderReminder} run each of these times before the deadline. At most five. */
    public NewOrder remindBefore(Duration... leads) {
        return new NewOrder(id, timeout, expiresAt, amount, currency, customerId, metadata, List.of(leads));
    }
}
