package io.ordertimeout.adapter.delayqueue;

import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.DueAlarmHandler;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.alarm.TimeoutPort;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Holds only the alarms of the next minute, and no more of them than its capacity, so memory does not grow with the
 * backlog. Later ones are read from the database as their time nears, which is also how a restart recovers. It may miss
 * an alarm that another instance schedules less than a minute ahead; if that instance dies, the sweep fires it. Each kind
 * has a queue and a capacity of its own, and they fire in turns, so that a burst of one neither shuts out nor delays another.
 */
final class DelayQueueTimeouts implements TimeoutPort {

    private final Clock clock;
    private final List<AlarmWindow> windows;
    private final Loop refilling = new Loop("delay-queue-refill", this::refill);
    private volatile @Nullable Loop firing;

    /** The capacity is that for deadlines. Each other kind gets half as much. */
    DelayQueueTimeouts(AlarmSource source, int capacity, Clock clock) {
        this.clock = clock;
        this.windows = AlarmKind.scheduled().stream()
                .map(kind -> new AlarmWindow(
                        kind, kind == AlarmKind.DEADLINE ? capacity : capacity / 2, source, clock, this::wake))
                .toList();
    }

    @Override
    public void start(DueAlarmHandler handler) {
        Loop loop = new Loop(
                "delay-queue",
                () -> Collections.min(
                        windows.stream().map(window -> window.fireDue(handler)).toList()));
        firing = loop;
        loop.start();
        refilling.start();
    }

    @Override
    public void schedule(List<Alarm> alarms) {
        Instant now = clock.instant();
        windows.forEach(window -> window.schedule(alarms, now));
    }

    @Override
    public void unschedule(List<AlarmKey> keys) {
        windows.forEach(window -> window.unschedule(keys));
    }

    @Override
    public Optional<HealthIssue> health() {
        return Optional.empty();
    }

    @Override
    public void close() {
        refilling.close();
        Optional.ofNullable(firing).ifPresent(Loop::close);
    }

    int size() {
        return windows.stream().mapToInt(AlarmWindow::size).sum();
    }

    Duration refill() {
        return Collections.min(windows.stream().map(AlarmWindow::refill).toList());
    }

    private void wake() {
        Optional.ofNullable(firing).ifPresent(Loop::wake);
    }
}
