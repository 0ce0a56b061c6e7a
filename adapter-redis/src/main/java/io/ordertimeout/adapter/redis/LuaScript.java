package io.ordertimeout.adapter.redis;

import static io.ordertimeout.adapter.redis.RedisConnections.await;
import static java.util.Objects.requireNonNull;

import io.lettuce.core.ScriptOutputType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The Lua scripts in this module's resources. They are short and sent whole, so no server has to cache them. */
@SuppressWarnings("ImmutableEnumChecker") // The bytes are never written.
enum LuaScript {
    SCHEDULE("schedule.lua", ScriptOutputType.INTEGER),
    CLAIM("claim.lua", ScriptOutputType.MULTI),
    ACQUIRE_LEASE("acquire-lease.lua", ScriptOutputType.BOOLEAN),
    RENEW_LEASE("renew-lease.lua", ScriptOutputType.BOOLEAN),
    TIME("time.lua", ScriptOutputType.INTEGER),
    USE_ANY_KEYS("use-any-keys.lua", ScriptOutputType.INTEGER);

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

    /** Waits for the reply. */
    @SuppressWarnings("TypeParameterUnusedInFormals") // As in Lettuce: the script decides the type.
    <T> T run(RedisConnections redis, List<String> keys, String... arguments) {
        return await(redis.commands().<T>eval(text, output, keys.toArray(String[]::new), arguments));
    }
}
