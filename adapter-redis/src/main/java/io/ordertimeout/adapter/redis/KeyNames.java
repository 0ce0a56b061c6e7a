package io.ordertimeout.adapter.redis;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** The names of everything that this backend keeps in Redis. */
final class KeyNames {
    private final String prefix;
    private final String orders;
    private final String timers;
    private final Map<AlarmKind, String> deadlineSets = new EnumMap<>(AlarmKind.class);
    private final String canaries;

    KeyNames(String prefix) {
        this.prefix = prefix;
        this.orders = prefix + "order:";
        this.timers = prefix + "timer:";
        this.canaries = prefix + "canary:" + UUID.randomUUID() + ":";
        for (AlarmKind kind : AlarmKind.scheduled()) {
            String suffix = kind == AlarmKind.DEADLINE ? "" : ":" + kind.name().toLowerCase(Locale.ROOT);
            deadlineSets.put(kind, prefix + "{alarms}:deadlines" + suffix);
        }
    }

    String of(AlarmKey key) {
        return (key.owner() == AlarmKey.Owner.ORDER ? orders : timers).concat(key.id());
    }

    /** The reverse of {@link #of}. */
    AlarmKey alarm(String name) {
        return name.startsWith(orders)
                ? AlarmKey.order(name.substring(orders.length()))
                : AlarmKey.timer(name.substring(timers.length()));
    }

    /** Whether the key is an alarm's or one of this instance's canaries, so that its expiry matters here. */
    boolean isWatched(String name) {
        return name.startsWith(orders) || name.startsWith(timers) || name.startsWith(canaries);
    }

    /**
     * The sorted set of one kind's alarm keys, scored by deadline. Each kind has its own, so that a burst of one kind
     * does not delay the others. They share a Cluster slot, so that one script can use all.
     */
    String deadlineSet(AlarmKind kind) {
        return requireNonNull(deadlineSets.get(kind));
    }

    List<String> deadlineSets() {
        return List.copyOf(deadlineSets.values());
    }

    /** Holds the resync lease. Shares a Cluster slot with the deadline sets, so that one script can use both. */
    String resyncMarker() {
        return prefix + "{alarms}:marker";
    }

    /** Is set to expire at once, to test that a master sends notifications. */
    String canary(String hashTag) {
        return canaries + hashTag;
    }

    /** Never expires, so its absence shows that a master has lost its data. */
    String witness(String hashTag) {
        return prefix + "witness:" + hashTag;
    }
}
