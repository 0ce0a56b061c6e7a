package io.ordertimeout.spring.settings;

import io.ordertimeout.application.delivery.RetryDelays;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.domain.value.InvalidValueException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.StringUtils;

/**
 * The settings under {@code order-timeout.handlers.}.
 *
 * @param name The name under which the handlers' events and the payment check are kept. By default spring.application.name.
 * @param maxConcurrency Calls under way, for each group of handlers on each instance. Each takes a connection. By default 3 for lists, and up to 16 for single events, within half of the pool for all groups together.
 * @param timeout After this a handler is interrupted, and its transaction is rolled back. At most 10m.
 * @param retryDelays Waits between attempts. After the last, the delivery is dead. By default they grow from 5s to 24h, and span about three days.
 */
public record HandlerProperties(
        @Nullable String name,
        @Nullable Integer maxConcurrency,
        @DefaultValue("30s") Duration timeout,
        @DefaultValue List<Duration> retryDelays) {
    private static final int LISTS_AT_ONCE = 3;
    private static final int SINGLES_AT_ONCE = 16;

    public HandlerProperties {
        timeout = new CallTarget.Local("handlers", Objects.requireNonNullElse(maxConcurrency, 1), timeout).timeout();
        retryDelays = retryDelays.isEmpty() ? RetryDelays.DEFAULT : RetryDelays.checked(retryDelays);
    }

    /** More lists at once would mostly wait for each other's locks, while single events mostly wait for their commits. */
    public int callsPerGroup(boolean takesLists, int connectionsForOneGroup) {
        return Objects.requireNonNullElse(
                maxConcurrency, Math.min(connectionsForOneGroup, takesLists ? LISTS_AT_ONCE : SINGLES_AT_ONCE));
    }

    /** Its own name, or else the application's. */
    public String nameOr(@Nullable String applicationName) {
        String chosen =
                name != null ? name : StringUtils.hasText(applicationName) ? applicationName.strip() : "application";
        if (!chosen.matches("\\P{Cc}{1,64}")) {
            throw new InvalidValueException(
                    "order-timeout.handlers.name",
                    "(by default spring.application.name) must be 1 to 64 characters on one line");
        }
        return chosen;
    }
}
