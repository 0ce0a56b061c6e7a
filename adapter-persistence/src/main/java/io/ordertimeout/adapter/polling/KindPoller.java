package io.ordertimeout.adapter.polling;

import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.DueAlarmHandler;
import io.ordertimeout.domain.alarm.FiredBy;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@link Poller}'s work for one kind of alarm. A round fires, page by page, all that was due when it began. */
final class KindPoller {

    private static final int PAGE = 2_000;
    private static final Duration PAUSE_WHILE_BUSY = Duration.ofMillis(5);

    /** With a backlog this long, a new round is postponed: it would find the rows that are about to be handled. */
    private static final int POSTPONING_BACKLOG = 200;

    /** A round begins after this long whatever the backlog, so that steady load cannot hide a missed alarm. */
    private static final Duration LONGEST_POSTPONEMENT = Duration.ofSeconds(10);

    private final AlarmKind kind;
    private final FiredBy name;
    private final Duration interval;
    private final Duration shortestPause;
    private final Duration delay;
    private final AlarmSource source;

    /** Null between rounds. */
    private AlarmSource.@Nullable Scan scan;

    private Instant roundStart = Instant.EPOCH;
    private Instant nextRound = Instant.EPOCH;

    KindPoller(AlarmKind kind, FiredBy name, Duration interval, Duration delay, AlarmSource source) {
        this.kind = kind;
        this.name = name;
        this.interval = interval;
        this.shortestPause = interval.dividedBy(10);
        this.delay = delay;
        this.source = source;
    }

    AlarmKind kind() {
        return kind;
    }

    boolean mayBeginRound(DueAlarmHandler handler, Instant now) {
        return scan == null
                && (handler.backlog(kind) < POSTPONING_BACKLOG || !now.isBefore(roundStart.plus(LONGEST_POSTPONEMENT)));
    }

    /** Also when the clock has been set back. */
    boolean isTimeForRound(Instant now) {
        return !now.isBefore(nextRound) || now.isBefore(roundStart);
    }

    /** The round is over at once if the soonest alarm is not due yet, or if there is none. */
    void beginRound(@Nullable Instant soonest, Instant now) {
        Instant firesAt = soonest == null ? Instant.MAX : soonest.plus(delay);
        roundStart = now;
        nextRound = Collections.min(List.of(firesAt, now.plus(interval)));
        if (soonest != null && !firesAt.isAfter(now)) {
            scan = source.scan(kind, soonest.minusMillis(1));
        }
    }

    /** Fires the round's next page, if there is one and the handler has room. Returns how long this kind can pause. */
    Duration firePage(DueAlarmHandler handler, Instant now) {
        if (scan == null) {
            return isTimeForRound(now) ? shortestPause : Duration.between(now, nextRound);
        }
        if (handler.backlog(kind) > DueAlarmHandler.BUSY_BACKLOG) {
            return PAUSE_WHILE_BUSY;
        }
        List<Alarm> due = scan.next(roundStart.minus(delay), PAGE);
        handler.onDue(kind, due.stream().map(Alarm::key).toList(), name);
        if (due.size() == PAGE) {
            return Duration.ZERO;
        }
        scan = null;
        nextRound = now.plus(shortestPause);
        return shortestPause;
    }
}
