package io.ordertimeout.adapter.redis;

import io.ordertimeout.domain.value.InvalidValueException;
import java.net.URI;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses the options of a URL that would have no effect. Lettuce skips what it does not understand. */
final class RedisUrlOptions {
    private static final Pattern OPTION = Pattern.compile("([\\w.-]{1,40})=(.*)");
    private static final String DATABASE = "database";
    private static final String MASTER = "sentinelmasterid";
    private static final String SENTINEL_PASSWORD = "sentinelPassword";

    private final boolean tls;
    private final boolean sentinel;
    private final Set<String> given = new HashSet<>();

    private RedisUrlOptions(URI url) {
        this.tls = url.getScheme().startsWith("rediss");
        this.sentinel = url.getScheme().endsWith("-sentinel");
    }

    static void check(URI url) {
        RedisUrlOptions options = new RedisUrlOptions(url);
        if (url.getRawPath().length() > 1) {
            options.given.add(DATABASE);
        }
        if (url.getRawFragment() != null) {
            require(options.sentinel, "has a #master-name, which needs redis-sentinel://");
            options.given.add(MASTER);
        }
        if (url.getRawQuery() != null) {
            Pattern.compile("&")
                    .splitAsStream(url.getRawQuery())
                    .filter(option -> !option.isEmpty())
                    .forEach(options::checkOption);
        }
    }

    private void checkOption(String option) {
        Matcher parts = OPTION.matcher(option);
        require(parts.matches(), "has an option that is not name=value; percent-encode punctuation in a password");
        String name = parts.group(1);
        String value = parts.group(2);
        String has = "has the option " + name + ", which ";
        // Lettuce ignores the case of its own options.
        String key = name.equals(SENTINEL_PASSWORD)
                ? name
                : name.toLowerCase(Locale.ROOT).replaceFirst("^db$", DATABASE);
        switch (key) {
            case DATABASE -> require(value.matches("\\d+"), has + "must be a number");
            case "verifypeer" -> {
                require(tls, has + "needs rediss://");
                require(value.matches("(?i)FULL|CA|NONE"), has + "must be FULL, CA or NONE");
            }
            case MASTER, SENTINEL_PASSWORD -> require(sentinel, has + "needs redis-sentinel://");
            case "clientname", "libraryname", "libraryversion" -> {}
            case "timeout" -> throw refusal(has + "cannot be set: it is " + RedisFutures.TIMEOUT.toSeconds() + " s");
            default ->
                throw refusal(
                        // What looks like a name there may be the rest of the password.
                        given.contains(SENTINEL_PASSWORD)
                                ? "has an unknown option after sentinelPassword; percent-encode punctuation in a password"
                                : has + "is unknown. Known are database, verifyPeer, clientName, libraryName,"
                                        + " libraryVersion, sentinelMasterId and sentinelPassword;"
                                        + " for TLS use rediss://, and put user:password@ before the host");
        }
        require(!value.isEmpty(), has + "is empty");
        require(given.add(key), has + "the URL gives twice");
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw refusal(otherwise);
        }
    }

    private static InvalidValueException refusal(String rule) {
        return new InvalidValueException(RedisUrl.SETTING, rule);
    }
}
