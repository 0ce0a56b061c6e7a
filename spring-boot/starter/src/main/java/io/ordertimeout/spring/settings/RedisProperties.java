package io.ordertimeout.spring.settings;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.redis.RedisSettings;
import io.ordertimeout.domain.value.InvalidValueException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.ClassUtils;

/**
 * The settings under {@code order-timeout.redis.}.
 *
 * @param url A redis://, rediss:// or redis-sentinel:// URL.
 * @param keyPrefix Starts every key.
 * @param configureNotifications Whether to add Ex to notify-keyspace-events where it is missing.
 */
public record RedisProperties(
        @Nullable String url,
        @DefaultValue("order-timeout:") String keyPrefix,
        @DefaultValue("true") boolean configureNotifications) {
    public RedisProperties {
        if (url != null) {
            requireLettuce("url");
            // The adapter has the rules for a URL and a prefix.
            url = new RedisSettings(url, keyPrefix, configureNotifications).url();
        }
    }

    static void requireLettuce(String setting) {
        if (!ClassUtils.isPresent("io.lettuce.core.RedisClient", null)) {
            throw new InvalidValueException(
                    setting, "needs io.lettuce:lettuce-core on the class path. Add it, beside any other Redis client");
        }
    }

    /** Each of several databases has keys of its own, since tenants may reuse one another's ids. */
    RedisSettings toSettings(Optional<String> database) {
        return new RedisSettings(
                requireNonNull(url),
                keyPrefix + database.map(name -> name + ":").orElse(""),
                configureNotifications);
    }

    /** Leaves out the password in the URL. */
    @Override
    public String toString() {
        return url == null ? "no Redis" : toSettings(Optional.empty()).toString();
    }
}
