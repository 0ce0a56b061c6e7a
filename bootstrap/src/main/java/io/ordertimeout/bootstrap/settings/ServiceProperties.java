package io.ordertimeout.bootstrap.settings;

import io.ordertimeout.domain.value.InvalidValueException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code order-timeout.} that the jar adds to the starter's.
 *
 * @param dataDir Folder of the embedded H2 database, for one instance. By default ./data.
 * @param apiKeys Bearer tokens that the API accepts, each of at least 16 characters. Needed on any address but loopback.
 * @param readOnlyApiKeys Bearer tokens that may look but not act, each of at least 16 characters.
 * @param tryIt Whether the dashboard offers made-up orders. By default only where there is no webhook, handler or feed reader.
 */
@ConfigurationProperties("order-timeout")
record ServiceProperties(
        @Nullable String dataDir,
        @DefaultValue List<String> apiKeys,
        @DefaultValue List<String> readOnlyApiKeys,
        @Nullable Boolean tryIt) {
    static final String HOW_TO_MAKE_A_KEY = "Make one with: openssl rand -hex 24";
    private static final int MIN_KEY_LENGTH = 16;

    ServiceProperties {
        apiKeys = checked("api-keys", apiKeys);
        readOnlyApiKeys = checked("read-only-api-keys", readOnlyApiKeys);
        if (!Collections.disjoint(apiKeys, readOnlyApiKeys)) {
            throw new InvalidValueException(
                    "read-only-api-keys", "must not repeat a key of api-keys, which may do everything");
        }
    }

    private static List<String> checked(String setting, List<String> keys) {
        if (keys.stream().anyMatch(key -> key.length() < MIN_KEY_LENGTH || !key.matches("[!-~]+"))) {
            throw new InvalidValueException(
                    setting,
                    "must each be at least " + MIN_KEY_LENGTH + " ASCII characters, without spaces. "
                            + HOW_TO_MAKE_A_KEY);
        }
        return List.copyOf(keys);
    }

    Path dataFolder() {
        try {
            return Path.of(Objects.requireNonNullElse(dataDir, "data"));
        } catch (InvalidPathException e) {
            throw new InvalidValueException(
                    "order-timeout.data-dir", "must be a path that this system's locale can spell");
        }
    }

    /** Leaves out the keys. */
    @Override
    public String toString() {
        return "ServiceProperties[dataDir=%s, %d API keys]".formatted(dataDir, apiKeys.size());
    }
}
