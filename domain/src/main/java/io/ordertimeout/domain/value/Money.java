package io.ordertimeout.domain.value;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An amount and its currency. A shop may give either, both or neither.
 *
 * @param amount in minor units, such as cents
 * @param currency three letters, kept in upper case
 */
public record Money(@Nullable Long amount, @Nullable String currency) {

    private static final Pattern CURRENCY = Pattern.compile("[A-Za-z]{3}");

    public static final Money UNSTATED = new Money(null, null);

    public Money {
        if (amount != null && amount < 0) {
            throw new InvalidValueException("amount", "must be 0 or more, in whole minor units such as cents");
        }
        if (currency != null && !CURRENCY.matcher(currency).matches()) {
            throw new InvalidValueException("currency", "must be three letters, such as CNY or USD");
        }
        currency = currency == null ? null : currency.toUpperCase(Locale.ROOT);
    }

    /** From major units, such as 19.99 yuan. A fraction of a minor unit is refused, never rounded. */
    public static Money ofDecimal(BigDecimal amount, String currency) {
        int digits = digitsOf(InvalidValueException.requirePresent("currency", currency));
        try {
            return new Money(
                    InvalidValueException.requirePresent("amount", amount)
                            .scaleByPowerOfTen(digits)
                            .longValueExact(),
                    currency);
        } catch (ArithmeticException e) {
            throw new InvalidValueException(
                    "amount",
                    "must have at most " + digits + " decimals in " + currency.toUpperCase(Locale.ROOT)
                            + ", and at most 18 digits. Round it as your gateway does");
        }
    }

    /** In major units, with the currency's number of decimals. Null without an amount. */
    public @Nullable BigDecimal toDecimal() {
        return amount == null ? null : BigDecimal.valueOf(amount, digitsOf(currency));
    }

    /** Whether both state an amount, or both a currency, and differ in it. */
    public boolean conflictsWith(Money other) {
        return differ(amount, other.amount) || differ(currency, other.currency);
    }

    /** Takes whatever this leaves unstated from the other. */
    public Money orElse(Money other) {
        return new Money(amount == null ? other.amount : amount, currency == null ? other.currency : currency);
    }

    private static boolean differ(@Nullable Object a, @Nullable Object b) {
        return a != null && b != null && !a.equals(b);
    }

    private static int digitsOf(@Nullable String currency) {
        int digits;
        try {
            digits = Currency.getInstance(String.valueOf(currency).toUpperCase(Locale.ROOT))
                    .getDefaultFractionDigits();
        } catch (IllegalArgumentException unknown) {
            digits = -1;
        }
        if (digits < 0) {
            throw new InvalidValueException(
                    "currency", "must be an ISO 4217 code with a minor unit, such as CNY or USD, for a decimal amount");
        }
        return digits;
    }
}
