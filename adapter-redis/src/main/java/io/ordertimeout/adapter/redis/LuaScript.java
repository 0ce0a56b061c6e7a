package io.ordertimeout.adapter.redis;

import static java.util.Objects.requireNonNull;

import io.lettuce.core.RedisFuture;
import io.lettuce.core.ScriptOutputType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A Lua script from this module's resources. It is short and sent whole, so no server has to cache it. */
final class LuaScript {

    private final byte[] text;
    private final ScriptOutputType output;

    LuaScript(String name, ScriptOutputType output) {
        this.output = output;
        try (InputStream in = requireNonNull(LuaScript.class.getResourceAsStream(name), name)) {
            this.text = in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    <T> RedisFuture<T> run(RedisConnections redis, String[] keys, String... arguments) {
        return redis.commands().eval(text, output, keys, arguments);
    }
}
