package io.ordertimeout.adapter.redis;

import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.DueAlarmHandler;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.alarm.TimeoutPort;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/**
 * Fires an alarm when Redis notifies that its key has expired.
 *
 * <p>Left alone, Redis finds expired keys by sampling, and is minutes late once many are waiting. But it expires an
 * overdue key as soon as that is looked up. So sorted sets hold the deadlines, and at each one a script claims the due
 * members and looks their keys up. Every instance gets every notification; the one that claimed the alarm fires it.
 *
 * <p>That costs a key and a member for each alarm, and one round trip for each batch. Nothing here has to be durable: a
 * {@link Resync} restores from the database what Redis loses, and the sweep covers the time between.
 *
 * <p>Three threads do the work: {@link AlarmWriter} writes alarms, {@link AlarmClaimer} fires them, and
 * {@link ConnectionSupervisor} keeps the connections working.
 */
final class RedisTimeouts implements TimeoutPort {
    private final ConnectionSupervisor supervisor;
    private final AlarmClaimer claimer;
    private final AlarmWriter writer;

    RedisTimeouts(RedisSettings settings, AlarmSource source, Clock clock) {
        KeyNames keys = new KeyNames(settings.keyPrefix());
        ExpiredKeys expiredKeys = new ExpiredKeys(keys);
        Resync resync = new Resync(source, keys, clock);
        RedisClock redisClock = new RedisClock(clock, resync::request);
        RedisAlarmStore store = new RedisAlarmStore(keys, redisClock);
        KeyspaceProbe probe = new KeyspaceProbe(keys, expiredKeys, redisClock, resync::request);
        this.supervisor = new ConnectionSupervisor(
                () -> new RedisConnector(settings.url(), settings.configureNotifications(), expiredKeys::onExpired),
                probe,
                settings.url());
        this.claimer = new AlarmClaimer(supervisor, store, expiredKeys, keys, clock);
        this.writer = new AlarmWriter(supervisor, store, resync, claimer);
    }

    @Override
    public void start(DueAlarmHandler handler) {
        claimer.start(handler);
        writer.start();
        supervisor.start(writer::wake);
    }

    @Override
    public void schedule(List<Alarm> alarms) {
        writer.schedule(alarms);
    }

    @Override
    public void unschedule(List<AlarmKey> keys) {
        writer.unschedule(keys);
    }

    @Override
    public Optional<HealthIssue> health() {
        return supervisor.healthIssue();
    }

    @Override
    public void close() {
        claimer.close();
        writer.close();
        supervisor.close();
    }
}
