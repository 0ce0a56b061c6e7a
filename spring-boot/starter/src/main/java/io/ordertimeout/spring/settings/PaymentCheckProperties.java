package io.ordertimeout.spring.settings;

import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.application.paymentcheck.PaymentChecker;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.InvalidValueException;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code order-timeout.payment-check.}.
 *
 * @param enabled Set to false to do without a payment check that an instance on this database has had.
 * @param url An http:// or https:// URL. An application with a PaymentCheck bean has none.
 * @param secret Signs each call: whsec_ and 24 to 64 random bytes in base64. With a list, each of them signs.
 * @param maxConcurrency Calls under way, for each instance. At most 512.
 * @param timeout Limit for a whole call. At most 10m.
 * @param cancelUnverifiedAfter How long after an order's first failed check it is cancelled anyway: a duration, or never.
 */
public record PaymentCheckProperties(
        @DefaultValue("true") boolean enabled,
        String url,
        @DefaultValue List<String> secret,
        @DefaultValue("16") int maxConcurrency,
        @DefaultValue("15s") Duration timeout,
        @DefaultValue(NEVER) String cancelUnverifiedAfter) {
    private static final String NAME = "payment-check";
    private static final String NEVER = "never";

    static final PaymentCheckProperties DEFAULTS =
            new PaymentCheckProperties(true, "", List.of(), 16, Duration.ofSeconds(15), NEVER);

    /** Throws if a rule is broken. */
    PaymentChecker.Settings toSettings(boolean hasBean) {
        if (hasBean && !url.isEmpty()) {
            throw new InvalidValueException("url", "must not be set, as the application has a PaymentCheck bean");
        }
        return new PaymentChecker.Settings(
                hasBean
                        ? new CallTarget.Local(NAME, maxConcurrency, timeout)
                        : new Endpoint(NAME, Endpoint.parseUrl(url), secret, maxConcurrency, timeout),
                cancelUnverifiedAfter.equalsIgnoreCase(NEVER)
                        ? null
                        : Durations.parse("cancel-unverified-after", cancelUnverifiedAfter));
    }

    /** Leaves out the URL and the secret. */
    @Override
    public String toString() {
        return "PaymentCheckProperties[cancelUnverifiedAfter=%s]".formatted(cancelUnverifiedAfter);
    }
}
