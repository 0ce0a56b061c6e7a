package io.ordertimeout.spring;

import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.domain.value.Money;
import io.ordertimeout.spring.json.JsonText;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A payment to report: {@code NewPayment.of(tradeNo).decimalAmount(yuan, "CNY")}. Each method returns a copy. An amount or a currency
 * that is left out is not compared with the order's.
 *
 * @param amount in minor units, such as cents
 * @param metadata a JSON object
 */
public record NewPayment(
        String paymentId,
        @Nullable Long amount,
        @Nullable String currency,
        @Nullable String metadata) {
    /** Checks that the metadata is JSON. */
    public NewPayment {
        InvalidValueException.requirePresent("paymentId", paymentId);
        metadata = JsonText.write("metadata", metadata);
    }

    /** Takes the gateway's name for the payment: 1 to 128 characters. */
    public static NewPayment of(String paymentId) {
        return new NewPayment(paymentId, null, null, null);
    }

    /** What the buyer paid, in minor units such as cents, and in a currency such as {@code CNY}. */
    public NewPayment amount(long amount, String currency) {
        return new NewPayment(paymentId, amount, currency, metadata);
    }

    /** The same, for a shop with one currency. */
    public NewPayment amount(long amount) {
        return new NewPayment(paymentId, amount, currency, metadata);
    }

    /** The same in major units, such as 19.99 yuan, by ISO 4217's digits. A fraction of a minor unit is refused, never rounded. */
    public NewPayment decimalAmount(BigDecimal amount, String currency) {
        Money money = Money.ofDecimal(amount, currency);
        return new NewPayment(paymentId, money.amount(), money.currency(), metadata);
    }

    /** Such as the channel: a {@code Map}, a record or bean, or JSON text, of at most 8 KiB. It comes back with the order, and with a refund. */
    public NewPayment metadata(@Nullable Object metadata) {
        return new NewPayment(paymentId, amount, currency, JsonText.write("metadata", metadata));
    }
}
