package io.ordertimeout.systemtests.soak;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.Map;

/** Checks that the writes of the shop's handler happened exactly once for each cancelled order, and for nothing else. */
record StockChecker(History history, Breaches breaches) {

    void check() {
        Map<String, Long> releases = history.releases().stream().collect(groupingBy(id -> id, counting()));
        long cancelled = 0;
        for (Snapshot row : history.rows().values()) {
            long owed = row.isCancelled() && !row.isTimer() ? 1 : 0;
            long times = releases.getOrDefault(row.id(), 0L);
            breaches.require(times == owed, Rule.HANDLED_ONCE, "handled " + times + " times", row);
            cancelled += owed;
        }
        breaches.require(
                history.stockGained() == cancelled,
                Rule.HANDLED_ONCE,
                "the stock does not balance",
                history.stockGained(),
                cancelled);
    }
}
