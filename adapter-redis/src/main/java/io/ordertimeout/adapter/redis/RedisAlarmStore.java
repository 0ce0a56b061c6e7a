package io.ordertimeout.adapter.redis;

import static io.ordertimeout.adapter.redis.RedisConnections.awaitAll;

import io.lettuce.core.RedisFuture;
import io.lettuce.core.SetArgs;
import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The alarms as Redis holds them: a key with a TTL for each, and for each kind a sorted set of deadlines by Redis's
 * clock. On a single server one script writes a whole batch. In a Cluster, or behind a sharding proxy, each key takes a
 * command of its own.
 */
final class RedisAlarmStore {

    /** Each Cluster node has its own clock, so keys there get relative TTLs, which end this long before the claim. */
    private static final long SHARD_LEAD_MILLIS = 100;

    /** The keys that this instance has claimed and must fire, by kind, and the time until the next deadline. */
    record Claim(Map<AlarmKind, List<String>> names, Duration untilNext) {}

    private final KeyNames keys;
    private final RedisClock clock;

    RedisAlarmStore(KeyNames keys, RedisClock clock) {
        this.keys = keys;
        this.clock = clock;
    }

    void schedule(RedisConnections redis, List<Alarm> alarms) {
        alarms.stream()
                .collect(Collectors.groupingBy(Alarm::kind))
                .forEach((kind, ofKind) -> schedule(redis, keys.deadlineSet(kind), ofKind));
    }

    private void schedule(RedisConnections redis, String set, List<Alarm> alarms) {
        List<String> localKeys = new ArrayList<>(keys.deadlineSets());
        Collections.swap(localKeys, 0, localKeys.indexOf(set));
        List<RedisFuture<String>> remoteKeys = new ArrayList<>();
        String[] arguments = new String[1 + 2 * alarms.size()];
        long now = clock.now().toEpochMilli();
        int i = 0;
        arguments[i++] = Integer.toString(localKeys.size());
        for (Alarm alarm : alarms) {
            String name = keys.of(alarm.key());
            arguments[i++] = Long.toString(clock.toRedisMicros(alarm.at()));
            arguments[i++] = name;
            if (redis.isSharded()) {
                long ttl = Math.max(1, alarm.at().toEpochMilli() - now - SHARD_LEAD_MILLIS);
                remoteKeys.add(redis.commands().set(name, "1", SetArgs.Builder.px(ttl)));
            } else {
                localKeys.add(name);
            }
        }
        remoteKeys.forEach(RedisConnections::await);
        LuaScript.SCHEDULE.run(redis, localKeys, arguments);
    }

    void unschedule(RedisConnections redis, List<AlarmKey> finished) {
        if (finished.isEmpty()) {
            return;
        }
        String[] names = finished.stream().map(keys::of).toArray(String[]::new);
        List<RedisFuture<Long>> members = keys.deadlineSets().stream()
                .map(set -> redis.commands().zrem(set, names))
                .toList();
        awaitAll(
                redis.isSharded()
                        ? Stream.of(names).map(redis.commands()::del)
                        : Stream.of(redis.commands().del(names)));
        members.forEach(RedisConnections::await);
    }

    /**
     * Takes due alarms out of their sets, so that no other instance gets them, and makes Redis expire their keys.
     *
     * @param kinds at least one
     * @param limit for each kind
     */
    Claim claim(RedisConnections redis, List<AlarmKind> kinds, int limit) {
        Instant asked = clock.now();
        List<String> sets = kinds.stream().map(keys::deadlineSet).toList();
        List<Object> reply =
                LuaScript.CLAIM.run(redis, sets, Integer.toString(limit), Boolean.toString(!redis.isSharded()));
        long redisNow = (Long) reply.get(0);
        clock.observe(asked, redisNow);
        Map<AlarmKind, List<String>> names = new EnumMap<>(AlarmKind.class);
        for (int i = 0; i < kinds.size(); i++) {
            String claimed = (String) reply.get(2 + i);
            if (!claimed.isEmpty()) {
                names.put(kinds.get(i), Arrays.asList(claimed.split("\n", -1)));
            }
        }
        if (redis.isSharded()) {
            awaitAll(names.values().stream().flatMap(List::stream).map(redis.commands()::exists));
        }
        return new Claim(names, Duration.of((Long) reply.get(1) - redisNow, ChronoUnit.MICROS));
    }
}
