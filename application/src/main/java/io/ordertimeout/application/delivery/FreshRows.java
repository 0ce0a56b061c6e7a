package io.ordertimeout.application.delivery;

import io.ordertimeout.application.delivery.Outbox.Claim;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.LinkedBlockingDeque;

/**
 * The rows that this instance has just written for one receiver, while they wait in memory for a call. A backlog belongs in the table,
 * where it costs no memory and any instance can claim it. Any thread adds, and only the dispatcher's takes.
 */
final class FreshRows {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);

    /** Beyond this most rows would wait too long, and giving back a lease costs more than never taking it. */
    private static final int FULL = 200;

    private final Duration lease;
    private final Deque<Claim> waiting = new LinkedBlockingDeque<>();

    FreshRows(Duration lease) {
        this.lease = lease;
    }

    /** Always, if a lease ends with the wait, as a handler's does: it then needs no giving back. */
    boolean hasRoom() {
        return lease.compareTo(LONGEST_WAIT) <= 0 || waiting.size() < FULL;
    }

    Instant writtenAt(Claim claim) {
        return claim.row().dueAt().minus(lease);
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    void add(Claim claim) {
        waiting.add(claim);
    }

    /** Takes the oldest, until they have so many events. */
    List<Claim> take(int events) {
        List<Claim> taken = new ArrayList<>();
        for (int room = events; room > 0 && !waiting.isEmpty(); ) {
            Claim next = waiting.removeFirst();
            taken.add(next);
            room -= next.events().size();
        }
        return taken;
    }

    /** Takes those that have waited too long. */
    List<Claim> takeOld(Instant now) {
        List<Claim> taken = new ArrayList<>();
        while (!waiting.isEmpty() && !writtenAt(waiting.getFirst()).isAfter(now.minus(LONGEST_WAIT))) {
            taken.add(waiting.removeFirst());
        }
        return taken;
    }

    /** Takes the newest, unless it is a range. */
    List<Claim> takeNewestSingle() {
        Claim newest = waiting.peekLast();
        return newest != null && newest.events().size() == 1 && waiting.removeLastOccurrence(newest)
                ? List.of(newest)
                : List.of();
    }
}
