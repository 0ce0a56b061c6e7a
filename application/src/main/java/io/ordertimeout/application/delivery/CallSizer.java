package io.ordertimeout.application.delivery;

import java.time.Duration;

/** Learns how quick one receiver is: how long its lists may be, and how many calls may wait behind those under way. */
final class CallSizer {
    private static final long TARGET_MILLIS = 1_000;
    private static final int FIRST_LIST = 16;
    private static final int FASTEST_GROWTH = 8;
    private static final int MOST_PREFETCHED = 500;

    private final Receiver receiver;
    private int listSize;
    private long eventsPerSecond;

    /** What a call costs however short its list is. Where that is most of a second, shorter lists would only be more calls. */
    private long quickestSingleMillis = -1;

    CallSizer(Receiver receiver) {
        this.receiver = receiver;
        this.listSize = Math.min(FIRST_LIST, receiver.longestList());
    }

    /** As many events as take about a second. */
    synchronized int listSize() {
        return listSize;
    }

    /** The work of an eighth of a second: one transaction then claims hundreds for a quick receiver, and instances share a slow one's. */
    synchronized int prefetchedCalls() {
        return (int) Math.min(
                        MOST_PREFETCHED, eventsPerSecond * receiver.target().maxConcurrency() / 8)
                / listSize;
    }

    synchronized void called(int events, Duration took, boolean succeeded) {
        long millis = Math.max(1, took.toMillis());
        eventsPerSecond = succeeded ? events * 1_000L / millis : 0;
        if (events == 1 && succeeded && (quickestSingleMillis < 0 || millis < quickestSingleMillis)) {
            quickestSingleMillis = millis;
        }
        long target = Math.max(TARGET_MILLIS, 2 * quickestSingleMillis);
        int fitting = (int) Math.max(1, Math.min(receiver.longestList(), events * target / millis));
        // A short list that is quick says little about a long one, so only a slow call shrinks them.
        if (millis > target) {
            listSize = Math.min(listSize, fitting);
        } else if (succeeded) {
            listSize = Math.max(listSize, Math.min(fitting, listSize * FASTEST_GROWTH));
        }
    }

    synchronized void shrinkTo(int events) {
        listSize = Math.min(listSize, Math.max(1, events));
    }
}
