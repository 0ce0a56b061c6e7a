package io.ordertimeout.application.dispatch;

import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.DueAlarmHandler;
import io.ordertimeout.domain.alarm.FiredBy;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Hands due alarms from any backend to a few workers, which take whatever is waiting: one row when idle, hundreds in a
 * burst. The queue may drop alarms: they stay due in the database, where the next poll or sweep finds them.
 */
public final class DueAlarmDispatcher implements DueAlarmHandler, AutoCloseable {
    private static final int WORKERS = 4;
    private static final Duration UNTIL_WOKEN = Duration.ofMinutes(1);

    /** It holds a thread only while it has work, so that an idle engine holds none. */
    private final class Worker {
        final Loop loop;
        /** Stays set while the loop backs off after a failure, so that another worker is woken meanwhile. */
        volatile boolean busy;

        Worker(int number) {
            this.loop = new Loop("due-alarms-" + number, this::handleBatch);
        }

        Duration handleBatch() {
            busy = false;
            DueAlarmQueue.Batch batch = queue.poll();
            if (batch == null) {
                return queue.untilReady().orElse(UNTIL_WOKEN);
            }
            busy = true;
            queue.untilReady().ifPresent(more -> wakeOne());
            try {
                (batch.owner() == AlarmKey.Owner.ORDER ? orders : timers).accept(batch.ids(), batch.firedBy());
            } finally {
                queue.done(batch);
            }
            return Duration.ZERO;
        }
    }

    private final BiConsumer<List<String>, FiredBy> orders;
    private final BiConsumer<List<String>, FiredBy> timers;
    private final DueAlarmQueue queue = new DueAlarmQueue();
    private final List<Worker> workers;

    public DueAlarmDispatcher(BiConsumer<List<String>, FiredBy> orders, BiConsumer<List<String>, FiredBy> timers) {
        this.orders = orders;
        this.timers = timers;
        this.workers = IntStream.rangeClosed(1, WORKERS).mapToObj(Worker::new).toList();
    }

    public void start() {
        workers.forEach(worker -> worker.loop.start());
    }

    @Override
    public void onDue(AlarmKind kind, List<AlarmKey> keys, FiredBy firedBy) {
        queue.add(kind, keys, firedBy);
        wakeOne();
    }

    @Override
    public int backlog(AlarmKind kind) {
        return queue.backlog(kind);
    }

    @Override
    public void close() {
        workers.forEach(worker -> worker.loop.close());
    }

    /** One pass of one worker. */
    Duration handleBatch() {
        return workers.get(0).handleBatch();
    }

    private void wakeOne() {
        workers.stream().filter(worker -> !worker.busy).findFirst().ifPresent(worker -> worker.loop.wake());
    }
}
