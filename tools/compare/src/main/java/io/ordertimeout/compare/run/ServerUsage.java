package io.ordertimeout.compare.run;

import io.ordertimeout.compare.servers.ScratchDatabase;
import io.ordertimeout.compare.servers.ScratchRedis;
import org.jspecify.annotations.Nullable;

/** What a trial's servers have done so far, or between two moments. Redis's figures are null where there are none. */
record ServerUsage(
        double seconds,
        double statements,
        @Nullable Double commands,
        @Nullable Double redisMb) {
    static final double MB = 1024 * 1024;

    static ServerUsage read(ScratchDatabase database, @Nullable ScratchRedis redis) {
        return new ServerUsage(
                System.nanoTime() / 1e9,
                (double) database.statements(),
                redis == null ? null : redis.commands().map(Long::doubleValue).orElse(null),
                redis == null ? null : redis.memory().map(bytes -> bytes / MB).orElse(null));
    }

    ServerUsage since(ServerUsage earlier) {
        return new ServerUsage(
                seconds - earlier.seconds,
                statements - earlier.statements,
                growth(earlier.commands, commands),
                growth(earlier.redisMb, redisMb));
    }

    @Nullable
    Double commandsPer(double unit) {
        return commands == null ? null : commands / unit;
    }

    private static @Nullable Double growth(@Nullable Double from, @Nullable Double to) {
        return from == null || to == null ? null : Math.max(0, to - from);
    }
}
