package io.ordertimeout.adapter.redis;

import io.ordertimeout.domain.value.InvalidValueException;
import java.util.regex.Pattern;

/**
 * Where Redis is, and how to behave there.
 *
 * @param configureNotifications whether to add {@code Ex} to the server's flags where it is missing
 */
public record RedisSettings(String url, String keyPrefix, boolean configureNotifications) {
    // Braces would override the hash tags that place keys in a Cluster.
    private static final Pattern PREFIX = Pattern.compile("[\\p{Graph}&&[^{}]]{1,100}");

    public RedisSettings {
        url = url.strip();
        RedisUrl.parse(url);
        if (!PREFIX.matcher(keyPrefix).matches()) {
            throw new InvalidValueException(
                    "order-timeout.redis.key-prefix",
                    "must be 1 to 100 ASCII characters without spaces or braces, such as order-timeout:");
        }
    }

    @Override
    public String toString() {
        return "RedisSettings[url=%s, keyPrefix=%s, configureNotifications=%s]"
                .formatted(RedisUrl.redact(url), keyPrefix, configureNotifications);
    }
}
