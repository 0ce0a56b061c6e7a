package io.ordertimeout.spring.settings;

import io.ordertimeout.application.delivery.RetryDelays;
import io.ordertimeout.application.delivery.Webhook;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code order-timeout.webhooks.<name>.}.
 *
 * @param url An http:// or https:// URL.
 * @param secret Signs each call: whsec_ and 24 to 64 random bytes in base64. With a list, each of them signs.
 * @param maxConcurrency Calls under way, for each instance. At most 512.
 * @param timeout Limit for a whole call. At most 10m.
 * @param types Event types that it wants, such as order.cancelled. By default all.
 * @param kinds Timer kinds that it wants. By default all.
 * @param retryDelays Waits between attempts. After the last, the delivery is dead. By default they grow from 5s to 24h, and span about three days.
 */
public record WebhookProperties(
        String url,
        @DefaultValue List<String> secret,
        @DefaultValue("16") int maxConcurrency,
        @DefaultValue("15s") Duration timeout,
        @DefaultValue Set<EventType> types,
        @DefaultValue Set<String> kinds,

        @DefaultValue List<Duration> retryDelays) {
    public WebhookProperties {
        retryDelays = retryDelays.isEmpty() ? RetryDelays.DEFAULT : retryDelays;
    }

    /** Throws if a rule is broken. */
    Webhook toWebhook(String name) {
        return new Webhook(
                new Endpoint(name, Endpoint.parseUrl(url), secret, maxConcurrency, timeout),
                new EventFilter(types, kinds),
                retryDelays);
    }

    /** Leaves out the URL and the secret. */
    @Override
    public String toString() {
        return "WebhookProperties[types=%s, kinds=%s]".formatted(types, kinds);
    }
}
