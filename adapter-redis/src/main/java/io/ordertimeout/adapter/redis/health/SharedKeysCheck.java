package io.ordertimeout.adapter.redis.health;

import io.lettuce.core.ScriptOutputType;
import io.ordertimeout.adapter.redis.connection.LuaScript;
import io.ordertimeout.adapter.redis.connection.RedisConnections;
import io.ordertimeout.adapter.redis.connection.RedisFutures;
import io.ordertimeout.adapter.redis.keyspace.KeyNames;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.alarm.InstanceHeartbeats;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Detects another deployment, on another database, that uses the same Redis keys. Each would claim the other's alarms.
 *
 * <p>Each instance reads its own last heartbeat from its database, and writes it to Redis as a note. If another
 * instance's note is newer than anything our database has for that instance, it comes from another database. Comparing
 * instance ids would not do, since a clone of the database has the same ones. It takes two different unknown heartbeats
 * to report an instance: a single one may be the last note of a stopped instance, whose heartbeat a restore or a
 * failover has lost.
 */
public final class SharedKeysCheck {
    private static final Logger LOG = LoggerFactory.getLogger(SharedKeysCheck.class);
    private static final LuaScript NOTE = new LuaScript("note-instance.lua", ScriptOutputType.MULTI);
    private static final Pattern ID_AND_HEARTBEAT = Pattern.compile("([\\w-]+) (\\d{1,18})");
    private static final Duration INTERVAL = Duration.ofSeconds(3);
    private static final String NOTE_LIFE_MILLIS =
            Long.toString(INTERVAL.multipliedBy(3).toMillis());

    private final InstanceHeartbeats heartbeats;
    private final String[] notesKey;
    private final HealthIssue issue;

    /** For each instance that is ahead of our database, the first of its heartbeats that was. */
    private final Map<String, Instant> firstUnknown = new HashMap<>();

    private volatile boolean shared;

    public SharedKeysCheck(InstanceHeartbeats heartbeats, KeyNames keys, String url) {
        this.heartbeats = heartbeats;
        this.notesKey = new String[] {keys.instances()};
        this.issue = FailureKind.SHARED.issue(url, "an instance on another database writes " + keys.instances());
    }

    public Optional<HealthIssue> healthIssue() {
        return shared ? Optional.of(issue) : Optional.empty();
    }

    /** Returns the pause before the next pass. It waits for the database, so it needs a thread of its own. */
    public Duration pass(RedisConnections redis) {
        String id = heartbeats.instanceId();
        Instant own = heartbeats.latest(Set.of(id)).get(id);
        if (own != null) {
            Map<String, Instant> others = exchangeNotes(redis, id + " " + own.toEpochMilli());
            others.remove(id);
            report(isAnyForeign(others));
        }
        return INTERVAL;
    }

    private Map<String, Instant> exchangeNotes(RedisConnections redis, String own) {
        List<String> notes = RedisFutures.await(NOTE.run(redis, notesKey, own, NOTE_LIFE_MILLIS));
        Map<String, Instant> latest = new HashMap<>();
        notes.stream()
                .map(ID_AND_HEARTBEAT::matcher)
                .filter(Matcher::matches)
                .forEach(note -> latest.put(note.group(1), Instant.ofEpochMilli(Long.parseLong(note.group(2)))));
        return latest;
    }

    private boolean isAnyForeign(Map<String, Instant> noted) {
        Map<String, Instant> known = noted.isEmpty() ? Map.of() : heartbeats.latest(noted.keySet());
        Map<String, Instant> unknown = new HashMap<>(noted);
        unknown.entrySet().removeIf(note -> !note.getValue().isAfter(known.getOrDefault(note.getKey(), Instant.MIN)));
        firstUnknown.keySet().retainAll(unknown.keySet());
        unknown.forEach(firstUnknown::putIfAbsent);
        return !unknown.equals(firstUnknown);
    }

    private void report(boolean nowShared) {
        if (nowShared && !shared) {
            LOG.warn("{} {}", issue.message(), issue.cure());
        } else if (shared && !nowShared) {
            LOG.info("No other deployment writes {} any more", notesKey[0]);
        }
        shared = nowShared;
    }
}
