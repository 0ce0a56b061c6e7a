package io.ordertimeout.compare.servers;

import static java.util.Objects.requireNonNull;

import io.lettuce.core.RedisException;
import io.ordertimeout.adapter.redis.RedisSettings;
import io.ordertimeout.tcpproxy.TcpProxy;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keys that last for one trial, and the faults that a scenario causes. */
public final class ScratchRedis implements AutoCloseable {
    private final RedisAdmin admin;
    private final RedisSettings settings;
    private final @Nullable RedisProcess process;
    private final @Nullable TcpProxy proxy;
    private int readings;

    /** Takes over the connection, and the process if the server is a temporary one. */
    ScratchRedis(RedisAdmin admin, String url, String prefix, @Nullable RedisProcess process, boolean cuttable) {
        this.admin = admin;
        this.process = process;
        this.proxy = cuttable ? admin.newProxy() : null;
        String route = proxy == null ? url : url.replaceFirst("//([^/]*@)?[^/?#]+", "//$1" + proxy.address());
        this.settings = new RedisSettings(route, prefix, false);
    }

    public RedisSettings settings() {
        return settings;
    }

    public void cut() {
        requireNonNull(proxy).cut();
    }

    public void restore() {
        requireNonNull(proxy).heal();
    }

    /** To the contender, this is a flush. */
    public void loseKeys() {
        admin.deleteKeys(settings.keyPrefix());
    }

    /** How many commands the whole server has run, those inside scripts included, less this object's INFO calls. */
    public Optional<Long> commands() {
        int own = readings;
        return read("total_commands_processed").map(total -> total - own);
    }

    /** The whole server's memory, in bytes. */
    public Optional<Long> memory() {
        return read("used_memory");
    }

    @Override
    public void close() {
        try (process;
                admin;
                proxy) {
            if (process == null) {
                loseKeys();
            }
        } catch (RedisException e) {
            throw new CannotCompareException(
                    "Could not remove the keys " + settings.keyPrefix() + "*: " + e.getMessage());
        }
    }

    private Optional<Long> read(String field) {
        readings++;
        return admin.info(field).map(Long::valueOf);
    }
}
