package io.ordertimeout.spring.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ordertimeout.domain.value.InvalidValueException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;

/**
 * An application's own settings for Redis, as a URL. Only those that say where Redis is and how to sign in are read.
 * The records have the names of Spring Boot's settings.
 */
record ApplicationRedis(
        @Nullable String url,
        @DefaultValue("localhost") String host,
        @DefaultValue("6379") int port,
        @DefaultValue("0") int database,
        @Nullable String username,
        @Nullable String password,
        @Nullable Sentinel sentinel,
        @Nullable Cluster cluster) {

    /** Where Spring Boot looks for Redis when it is told nothing. */
    static final String DEFAULT_URL = "redis://localhost:6379";

    record Sentinel(
            String master, List<String> nodes, @Nullable String password) {}

    record Cluster(List<String> nodes) {}

    /** Empty if the application has no such settings. Spring Boot 2.7 has them under the second prefix. */
    static Optional<String> urlOf(Environment environment) {
        Binder binder = Binder.get(environment);
        return Stream.of("spring.data.redis", "spring.redis")
                .flatMap(prefix -> binder.bind(prefix, ApplicationRedis.class)
                        .map(redis -> Stream.of(redis.toUrl(usesTls(environment, prefix))))
                        .orElseGet(Stream::empty))
                .findFirst();
    }

    /** Leaves out the passwords. */
    @Override
    public String toString() {
        return "ApplicationRedis";
    }

    private static boolean usesTls(Environment environment, String prefix) {
        if (environment.containsProperty(prefix + ".ssl.bundle")) {
            throw new InvalidValueException(
                    prefix + ".ssl.bundle",
                    "cannot be used by order-timeout. Set order-timeout.redis.url, and trust the certificate in the JVM");
        }
        return Stream.of(".ssl.enabled", ".ssl")
                .anyMatch(name -> Boolean.parseBoolean(environment.getProperty(prefix + name)));
    }

    private String toUrl(boolean tls) {
        String scheme = tls ? "rediss" : "redis";
        String user = StringUtils.hasText(password)
                ? encode(Objects.requireNonNullElse(username, "")) + ":" + encode(password) + "@"
                : "";
        if (sentinel != null) {
            String options =
                    StringUtils.hasText(sentinel.password()) ? "?sentinelPassword=" + encode(sentinel.password()) : "";
            return scheme + "-sentinel://" + user + String.join(",", sentinel.nodes()) + "/" + database + options + "#"
                    + encode(sentinel.master());
        }
        if (cluster != null) {
            // The backend learns the other nodes from this one.
            return scheme + "://" + user + cluster.nodes().get(0);
        }
        return url != null
                ? url
                : scheme + "://" + user + (host.contains(":") ? "[" + host + "]" : host) + ":" + port + "/" + database;
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
