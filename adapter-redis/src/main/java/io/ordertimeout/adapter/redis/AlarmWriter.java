package io.ordertimeout.adapter.redis;

import io.lettuce.core.RedisException;
import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKey;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Writes changes to Redis in batches, so that no request waits for it. A resync runs on the same thread, so that a page
 * read from the database before a change cannot overwrite that change in Redis.
 */
final class AlarmWriter implements AutoCloseable {
    private static final int BATCH = 500;

    /** After a write, further changes are collected for this long. The first change after an idle time goes at once. */
    private static final Duration LINGER = Duration.ofMillis(5);

    private final PendingWrites pending = new PendingWrites();
    private final ConnectionSupervisor supervisor;
    private final RedisAlarmStore store;
    private final Resync resync;
    private final AlarmClaimer claimer;
    private final Loop loop;
    private volatile boolean idle;

    AlarmWriter(ConnectionSupervisor supervisor, RedisAlarmStore store, Resync resync, AlarmClaimer claimer) {
        this.supervisor = supervisor;
        this.store = store;
        this.resync = resync;
        this.claimer = claimer;
        this.loop = new Loop("redis-writer", () -> supervisor.withConnections(this::pass));
    }

    void start() {
        loop.start();
    }

    void schedule(List<Alarm> alarms) {
        if (!pending.schedule(alarms)) {
            resync.request();
        }
        wakeIfIdle();
    }

    void unschedule(List<AlarmKey> keys) {
        pending.unschedule(keys);
        wakeIfIdle();
    }

    void wake() {
        loop.wake();
    }

    /** Writes the last changes, so that the remaining instances fire those alarms. */
    @Override
    public void close() {
        loop.close();
        supervisor.withConnections(redis -> {
            int sent;
            do {
                sent = sendBatch(redis);
            } while (sent == BATCH);
            return Duration.ZERO;
        });
    }

    private void wakeIfIdle() {
        if (idle) {
            idle = false;
            loop.wake();
        }
    }

    private Duration pass(RedisConnections redis) {
        try {
            idle = true;
            int sent = sendBatch(redis);
            if (sent == BATCH) {
                return Duration.ZERO;
            }
            Duration untilNextPage = resync.step(redis, claimer.claimableKinds(), page -> writeAlarms(redis, page));
            return sent > 0 && LINGER.compareTo(untilNextPage) < 0 ? LINGER : untilNextPage;
        } catch (RedisException e) {
            // The resync restores the dropped alarms. Deletions are kept, since they free memory in a full Redis.
            idle = false;
            pending.dropScheduled();
            resync.request();
            throw e;
        }
    }

    private int sendBatch(RedisConnections redis) {
        PendingWrites.Batch batch = pending.take(BATCH);
        if (batch.size() > 0) {
            idle = false;
            store.unschedule(redis, batch.unscheduled());
            writeAlarms(redis, batch.scheduled());
        }
        return batch.size();
    }

    private void writeAlarms(RedisConnections redis, List<Alarm> alarms) {
        if (!alarms.isEmpty()) {
            store.schedule(redis, alarms);
            claimer.onScheduled(
                    Collections.min(alarms, Comparator.comparing(Alarm::at)).at());
        }
    }
}
