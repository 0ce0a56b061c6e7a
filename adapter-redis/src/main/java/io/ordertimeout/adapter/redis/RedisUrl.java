package io.ordertimeout.adapter.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.RedisURI;
import io.ordertimeout.domain.value.InvalidValueException;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses a URL as Lettuce does, but never quotes it in an error, and also reads {@code sentinelPassword}. */
final class RedisUrl {
    static final String SETTING = "order-timeout.redis.url";

    private static final Pattern SHAPE = Pattern.compile("rediss?(-sentinel)?://([^/?#]*@)?[^@]+");
    private static final Pattern HOST = Pattern.compile("[\\w.-]+|\\[[\\p{XDigit}:.]+]");
    private static final Pattern HOST_WITH_PORT = Pattern.compile("([\\w.-]+):(\\d+)");
    private static final Pattern SENTINEL_PASSWORD = Pattern.compile("[?&]sentinelPassword=([^&#]+)");

    private RedisUrl() {}

    static RedisURI parse(String url) {
        // Lettuce would take part of a mistyped password for the host's name, and log it.
        if (!SHAPE.matcher(url).matches()) {
            throw malformed();
        }
        try {
            RedisUrlOptions.check(URI.create(url));
            RedisURI uri = RedisURI.create(url);
            List<RedisURI> servers = uri.getSentinels().isEmpty() ? List.of(uri) : uri.getSentinels();
            servers.forEach(RedisUrl::splitOffPort);
            Matcher password = SENTINEL_PASSWORD.matcher(url);
            if (password.find()) {
                String decoded = URLDecoder.decode(password.group(1).replace("+", "%2B"), UTF_8);
                // Lettuce 6.1, which Spring Boot 2.7 brings, and Lettuce 7 have no setter for it in common.
                RedisURI credentials = RedisURI.Builder.redis("unused")
                        .withPassword(decoded.toCharArray())
                        .build();
                uri.getSentinels().forEach(sentinel -> sentinel.applyAuthentication(credentials));
            }
            if (servers.stream()
                    .allMatch(server -> HOST.matcher(server.getHost()).matches())) {
                return uri;
            }
        } catch (InvalidValueException refusedOption) {
            throw refusedOption;
        } catch (RuntimeException mayQuoteThePassword) {
            throw malformed();
        }
        throw malformed();
    }

    /** The URL without credentials, fit for a log. */
    static String redact(String url) {
        return url.replaceFirst("//.*@", "//").replaceFirst("\\?[^#]*", "");
    }

    /** Lettuce takes the port for part of a host name that has an underscore, as containers' names often do. */
    private static void splitOffPort(RedisURI server) {
        Matcher both = HOST_WITH_PORT.matcher(server.getHost());
        if (both.matches()) {
            server.setHost(both.group(1));
            server.setPort(Integer.parseInt(both.group(2)));
        }
    }

    private static InvalidValueException malformed() {
        return new InvalidValueException(
                SETTING,
                "must look like redis://[user:password@]host[:port][/database], the same with rediss:// for TLS,"
                        + " or redis-sentinel://host:port,host:port#master-name;"
                        + " percent-encode punctuation in the password");
    }
}
