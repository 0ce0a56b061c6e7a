package io.ordertimeout.compare.servers;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;

/** Where each trial gets its keys: on the server that the user named, or else on a new one of its own. */
public final class ScratchRedisFactory implements AutoCloseable {
    private static final String PREFIX = "order-timeout-compare:";

    private final RedisClient client = RedisAdmin.newClient();
    private final @Nullable String url;
    private Optional<Runnable> restoreFlags = Optional.empty();
    private @Nullable String unavailable;
    private String description = "No Redis";

    public ScratchRedisFactory(@Nullable String url) {
        this.url = url;
        try {
            if (url == null) {
                tryOwn();
            } else {
                tryNamed(url);
            }
        } catch (RedisException e) {
            close();
            throw new CannotCompareException("Cannot use Redis: "
                    + NestedExceptionUtils.getMostSpecificCause(e).getMessage()
                    + "\nCheck --redis-url, that the server is up, and that its user may subscribe and use the keys "
                    + PREFIX + "*");
        }
    }

    /** Why no trial can have a Redis, with the cure. */
    public Optional<String> whyUnavailable() {
        return Optional.ofNullable(unavailable);
    }

    /** A proxy cannot stand in for a host that a certificate or a sentinel names. */
    public Optional<String> whyNotCuttable() {
        return url == null || url.startsWith("redis://")
                ? whyUnavailable()
                : Optional.of("only a plain redis:// connection can be cut; leave out --redis-url");
    }

    public ScratchRedis create(boolean cuttable) {
        String prefix = PREFIX + RandomSuffix.random() + ":";
        if (url != null) {
            return new ScratchRedis(new RedisAdmin(client, url), url, prefix, null, cuttable);
        }
        try {
            RedisProcess own = RedisProcess.start();
            try {
                return new ScratchRedis(new RedisAdmin(client, own.url()), own.url(), prefix, own, cuttable);
            } catch (RuntimeException e) {
                own.close();
                throw e;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String describe() {
        return description;
    }

    public boolean changedFlags() {
        return restoreFlags.isPresent();
    }

    @Override
    public void close() {
        try (client) {
            restoreFlags.ifPresent(Runnable::run);
        }
    }

    private void tryOwn() {
        try (RedisProcess own = RedisProcess.start();
                RedisAdmin admin = new RedisAdmin(client, own.url())) {
            description = version(admin) + ", a new server for each trial";
        } catch (IOException e) {
            unavailable = "no redis-server could be started from PATH; install one, or pass --redis-url";
        }
    }

    /** The connection stays open for restoring the flags, and ends with the client. */
    private void tryNamed(String named) {
        RedisAdmin admin = new RedisAdmin(client, named);
        description = version(admin) + ", named by --redis-url; its commands and memory include other clients'";
        if (admin.info("cluster_enabled").equals(Optional.of("1"))) {
            unavailable = "the textbook listener cannot use a Cluster; name a single server, or leave out --redis-url";
            return;
        }
        restoreFlags = admin.switchNotificationsOn();
        if (!admin.announcesExpiry(PREFIX + RandomSuffix.random())) {
            unavailable = "this Redis announces no expired keys; add Ex to its notify-keyspace-events";
        }
    }

    private static String version(RedisAdmin admin) {
        return "Redis " + admin.info("redis_version").orElse("of unknown version");
    }
}
