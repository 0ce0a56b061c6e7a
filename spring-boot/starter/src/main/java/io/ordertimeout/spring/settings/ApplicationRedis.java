package io.ordertimeout.spring.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.ordertimeout.adapter.redis.RedisSettings;
import io.ordertimeout.domain.value.InvalidValueException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;

/**
 * Turns the application's own Redis settings into the URL by which Spring Boot would connect. Boot's classes for this
 * differ in each version and need Spring Data, so these records repeat the names of its settings.
 */
record ApplicationRedis(
        @DefaultValue("") String url,
        @DefaultValue("localhost") String host,
        @DefaultValue("6379") int port,
        @DefaultValue("0") int database,
        @DefaultValue("") String username,
        @DefaultValue("") String password,
        @Nullable Sentinel sentinel,
        @Nullable Cluster cluster) {
    record Sentinel(
            @DefaultValue("") String master,
            @DefaultValue List<String> nodes,
            @DefaultValue("") String username,
            @DefaultValue("") String password) {}

    record Cluster(@DefaultValue List<String> nodes) {}

    private static final String PREFIX = "spring.data.redis";
    private static final String BOOT_2_PREFIX = "spring.redis";

    /** Boot reads no options from its URL. */
    private static final Pattern URL = Pattern.compile(
            "redis(?<tls>s?)://(?<credentials>([^/?#]*@)?)(?<address>[^/?#@]+)(/(?<database>\\d+)?)?([?#][^@]*)?");

    /** Beans that Boot prefers to the settings, as with Testcontainers or Docker Compose. */
    private static final List<String> ADDRESS_BEANS = List.of(
            "org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails",
            "org.springframework.boot.autoconfigure.data.redis.RedisConnectionDetails",
            "org.springframework.data.redis.connection.RedisConfiguration");

    /** Throws where the application finds its Redis in a way that a URL made from the settings would miss. */
    static String urlOf(Environment environment, ListableBeanFactory beans) {
        RedisProperties.requireLettuce("order-timeout.backend=redis");
        ADDRESS_BEANS.forEach(type -> refuseBeans(beans, type));
        Binder binder = Binder.get(environment);
        String prefix = prefixInUse(binder);
        refuseIfSet(binder, prefix + ".masterreplica.nodes");
        refuseIfSet(binder, "spring.redis.redisson.file");
        refuseIfSet(binder, "spring.redis.redisson.config");
        String url = binder.bindOrCreate(prefix, ApplicationRedis.class).toUrl(prefix, usesTls(binder, prefix));
        try {
            return new RedisSettings(url, "unused", false).url();
        } catch (InvalidValueException namesOurOwnSetting) {
            throw new InvalidValueException(
                    prefix, "must give a host and port, a Cluster's nodes, or the sentinels' nodes and master");
        }
    }

    /** Leaves out the passwords. */
    @Override
    public String toString() {
        return "ApplicationRedis";
    }

    /** That of the running Boot, unless only the other has settings. */
    private static String prefixInUse(Binder binder) {
        List<String> prefixes = String.valueOf(SpringBootVersion.getVersion()).startsWith("2.")
                ? List.of(BOOT_2_PREFIX, PREFIX)
                : List.of(PREFIX, BOOT_2_PREFIX);
        return prefixes.stream()
                .filter(prefix -> binder.bind(prefix, ApplicationRedis.class).isBound())
                .findFirst()
                .orElse(prefixes.get(0));
    }

    private static boolean usesTls(Binder binder, String prefix) {
        Boolean enabled = binder.bind(prefix + ".ssl.enabled", Boolean.class)
                .orElse(binder.bind(prefix + ".ssl", Boolean.class).orElse(null));
        if (enabled == null || enabled) {
            refuseIfSet(binder, prefix + ".ssl.bundle");
        }
        return enabled != null && enabled;
    }

    private String toUrl(String prefix, boolean tls) {
        boolean boot2 = prefix.equals(BOOT_2_PREFIX);
        // Boot 2.7's Lettuce cannot sign in without a password, and stays the default user.
        boolean anonymous = password.isEmpty() && (boot2 || username.isEmpty());
        String credentials = anonymous ? "" : encode(username) + ":" + encode(password) + "@";
        if (url.isBlank()) {
            return toUrl(tls, credentials, addresses(List.of(host + ":" + port)), database);
        }
        Matcher given = URL.matcher(url.strip());
        if (!given.matches()) {
            throw new InvalidValueException(
                    prefix + ".url",
                    "must look like redis://[user:password@]host[:port][/database], or rediss:// for TLS");
        }
        // In Boot 3.5 and 4 the URL gives the credentials and the database in every case.
        // Boot 2.7 takes from it only the credentials of a single server.
        return toUrl(
                tls || !given.group("tls").isEmpty(),
                boot2 && (sentinel != null || cluster != null) ? credentials : given.group("credentials"),
                given.group("address"),
                boot2 ? database : Integer.parseInt(Objects.requireNonNullElse(given.group("database"), "0")));
    }

    private String toUrl(boolean tls, String credentials, String address, int database) {
        String scheme = tls ? "rediss" : "redis";
        if (sentinel != null) {
            String options =
                    option("sentinelUsername", sentinel.username()) + option("sentinelPassword", sentinel.password());
            return scheme + "-sentinel://" + credentials + addresses(sentinel.nodes()) + "/" + database
                    + options.replaceFirst("&", "?") + "#" + encode(sentinel.master());
        }
        return scheme + "://" + credentials + (cluster != null ? addresses(cluster.nodes()) : address + "/" + database);
    }

    /** Boot takes an IPv6 address without the brackets that a URL needs. */
    private static String addresses(List<String> nodes) {
        return nodes.stream()
                .map(node -> node.strip().replaceFirst("^([^\\[]*:.*)(:\\d+)$", "[$1]$2"))
                .collect(joining(","));
    }

    private static String option(String name, String value) {
        return value.isEmpty() ? "" : "&" + name + "=" + encode(value);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private static void refuseBeans(ListableBeanFactory beans, String type) {
        if (ClassUtils.isPresent(type, null)) {
            for (String name : beans.getBeanNamesForType(ClassUtils.resolveClassName(type, null), true, false)) {
                // Boot always has one bean of this kind that only repeats the settings.
                if (!String.valueOf(beans.getType(name)).matches(".*\\.Properties(Data)?RedisConnectionDetails")) {
                    throw unusable("The bean " + name);
                }
            }
        }
    }

    private static void refuseIfSet(Binder binder, String setting) {
        if (binder.bind(setting, String[].class)
                .map(values -> values.length > 0)
                .orElse(false)) {
            throw unusable(setting);
        }
    }

    private static InvalidValueException unusable(String what) {
        return new InvalidValueException(
                what,
                "cannot be used by order-timeout.backend=redis. Set order-timeout.redis.url, such as"
                        + " redis://:password@host:6379. For TLS write rediss://, and trust the certificate in the JVM");
    }
}
