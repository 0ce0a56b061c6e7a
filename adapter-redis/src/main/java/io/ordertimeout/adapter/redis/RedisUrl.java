package io.ordertimeout.adapter.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.RedisURI;
import io.ordertimeout.domain.value.InvalidValueException;
import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads Lettuce's form of URL, and adds several Cluster nodes and the sentinels' own credentials to it. Lettuce is not
 * given the credentials to parse, since it would take part of a mistyped password for the host's name, and log it.
 */
final class RedisUrl {
    private static final String SETTING = "order-timeout.redis.url";
    private static final String ADDRESS = "([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d+)?";
    private static final Pattern URL = Pattern.compile("(?<scheme>rediss?(-sentinel)?://)"
            + "(((?<user>[^/?#:]*):)?(?<password>[^/?#]*)@)?"
            + "(?<addresses>" + ADDRESS + "(," + ADDRESS + ")*)(?<rest>([/?#][^@]*)?)");

    private static final Pattern HOST_WITH_PORT = Pattern.compile("([\\w.-]+):(\\d+)");
    private static final Pattern TLS_OPTION = Pattern.compile("(?i)[?&](verifyPeer=|(ssl|tls)=(?!false))");

    private RedisUrl() {}

    /** One for each address of a Cluster, and otherwise just one. An error never quotes the URL. */
    static List<RedisURI> parse(String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw malformed();
        }
        String scheme = parts.group("scheme");
        // Lettuce would skip the option, and send the password in clear.
        if (!scheme.startsWith("rediss") && TLS_OPTION.matcher(url).find()) {
            throw new InvalidValueException(SETTING, "has an option for TLS, so it must begin with rediss");
        }
        String addresses = parts.group("addresses");
        try {
            return (scheme.contains("sentinel") ? Stream.of(addresses) : Stream.of(addresses.split(",")))
                    .map(address -> toUri(parts, address))
                    .toList();
        } catch (RuntimeException mayQuoteTheSentinelsPassword) {
            throw malformed();
        }
    }

    /** The URL without credentials, fit for a log. */
    static String redact(String url) {
        return url.replaceFirst("//.*@", "//").replaceFirst("\\?[^#]*", "");
    }

    private static RedisURI toUri(Matcher parts, String address) {
        String rest = parts.group("rest");
        RedisURI uri = RedisURI.create(parts.group("scheme") + address + rest);
        authenticate(uri, decode(parts.group("user")), decode(parts.group("password")));
        for (RedisURI sentinel : uri.getSentinels()) {
            authenticate(sentinel, option(rest, "sentinelUsername"), option(rest, "sentinelPassword"));
        }
        (uri.getSentinels().isEmpty() ? List.of(uri) : uri.getSentinels()).forEach(RedisUrl::splitOffPort);
        return uri;
    }

    private static void authenticate(RedisURI server, String user, String password) {
        // Lettuce 6.1, which Spring Boot 2.7 brings, and Lettuce 7 have no setter for these in common.
        RedisURI.Builder credentials = RedisURI.Builder.redis("unused");
        if (!user.isEmpty()) {
            server.applyAuthentication(
                    credentials.withAuthentication(user, password).build());
        } else if (!password.isEmpty()) {
            server.applyAuthentication(
                    credentials.withPassword(password.toCharArray()).build());
        }
    }

    private static String option(String query, String name) {
        Matcher value = Pattern.compile("[?&]" + name + "=([^&#]*)").matcher(query);
        return value.find() ? decode(value.group(1)) : "";
    }

    private static String decode(@Nullable String text) {
        return text == null ? "" : URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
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
