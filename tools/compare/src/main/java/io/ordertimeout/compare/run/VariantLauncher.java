package io.ordertimeout.compare.run;

import io.ordertimeout.adapter.redis.RedisSettings;
import io.ordertimeout.compare.measure.Trial;
import io.ordertimeout.compare.process.ChildContender;
import io.ordertimeout.compare.servers.ScratchDatabase;
import io.ordertimeout.compare.servers.ScratchDatabaseFactory;
import io.ordertimeout.compare.servers.ScratchRedis;
import io.ordertimeout.compare.servers.ScratchRedisFactory;
import io.ordertimeout.compare.variant.Variant;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sets variants up on new tables and keys, and removes those again whatever happens. */
public record VariantLauncher(
        ScratchDatabaseFactory databaseFactory, ScratchRedisFactory redisFactory, Clock clock, CountDownLatch abort) {
    /** All are running before any begins, and none is taken down before all are done. */
    <R> List<R> sideBySide(List<Variant> variants, Scenario scenario, Function<RunningVariant, R> work) {
        return setUp(variants, scenario, new ArrayList<>(), work);
    }

    /** Recursion gives each variant a try block of its own. */
    private <R> List<R> setUp(
            List<Variant> variants, Scenario scenario, List<RunningVariant> ready, Function<RunningVariant, R> work) {
        if (ready.size() == variants.size()) {
            inThreads(ready, RunningVariant::start);
            // No variant should have to collect the garbage of the one before it.
            System.gc();
            return inThreads(ready, work);
        }
        Variant variant = variants.get(ready.size());
        boolean killable = scenario == Scenario.RESTART;
        try (ScratchDatabase database = databaseFactory.create(killable);
                ScratchRedis redis = redisFactory.whyUnavailable().isEmpty()
                        ? redisFactory.create(scenario == Scenario.REDIS_CUT)
                        : null;
                ChildContender child =
                        killable ? new ChildContender(variant, database.settings(), settingsOf(redis), clock) : null;
                Trial trial = new Trial(
                        child != null
                                ? child
                                : variant.contender(
                                        database.settings(), database.connections(), settingsOf(redis), clock),
                        abort)) {
            trial.throwIfAborted();
            ready.add(new RunningVariant(variant, trial, database, redis));
            return setUp(variants, scenario, ready, work);
        }
    }

    private static @Nullable RedisSettings settingsOf(@Nullable ScratchRedis redis) {
        return redis == null ? null : redis.settings();
    }

    private static <R> List<R> inThreads(List<RunningVariant> variants, Function<RunningVariant, R> work) {
        List<CompletableFuture<R>> running = variants.stream()
                .map(variant ->
                        CompletableFuture.supplyAsync(() -> work.apply(variant), task -> new Thread(task).start()))
                .toList();
        try {
            CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        return running.stream().map(CompletableFuture::join).toList();
    }
}
