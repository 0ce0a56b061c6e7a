package io.ordertimeout.systemtests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;

/**
 * A fault run of 25 s with one fault of each kind. A subclass starts it, and then writes breaches into a copy of its
 * history, for the checker to find.
 */
abstract class ShortFaultRun {
    /** Generous, as a test's machine may be busy. The soak holds to 2 s. */
    private static final Duration LIMIT = Duration.ofSeconds(10);

    private static History real;

    final History history = real.mutableCopy();

    @Parameter
    DatabaseProduct product;

    static void run(DatabaseProduct product, boolean rollout, int orders) {
        real = FaultRun.of(
                new RunPlan(product, rollout, 4, orders, Fault.recurring().size(), Duration.ofSeconds(25)));
    }

    @Test
    void keepsEveryRule() {
        HistoryChecker checker = new HistoryChecker(history, LIMIT);
        String report = RunReport.of(history, checker);
        System.out.println(report);

        assertThat(checker.breaches().keySet()).as(report).isEmpty();
        assertThat(history.outages())
                .extracting(Outage::fault)
                .containsAll(Fault.recurring())
                .containsOnlyOnce(Fault.DATABASE_SWITCHED);
        assertThat(history.rows()).hasSizeGreaterThan(history.plan().orders());
        assertThat(history.feed().stream().map(SeenEvent::type).distinct())
                .contains(
                        "order.paid",
                        "order.cancelled",
                        "order.rescheduled",
                        "order.repriced",
                        "order.refund_required",
                        "timer.fired");
    }

    @Test
    void findsAnOrderCancelledInItsGrace() {
        Pause pause = history.pauses().get(0);
        Snapshot row = first(
                        RowHistory.allOf(history),
                        each -> !each.row().isTimer()
                                && each.row().timedOut()
                                && TimeoutChecker.isOwedGrace(each, pause))
                .row();
        store(new Snapshot(
                row.id(),
                "CANCELLED",
                row.version(),
                pause.pausedAt(),
                pause.earliestGraceEnd() - 1,
                "",
                row.firedBy(),
                row.price()));

        assertBreaks(Rule.GRACE_AFTER_PAUSE, row.id());
    }

    @Test
    void findsALateOrder() {
        Snapshot row = timeout().row();
        store(timedOut(row, row.dueAt() + Duration.ofMinutes(10).toMillis(), "sweep"));

        assertBreaks(Rule.NEVER_FORGOTTEN, row.id());
    }

    final void assertBreaks(Rule rule, String words) {
        assertThat(new HistoryChecker(history, LIMIT).breaches().get(rule)).anyMatch(breach -> breach.contains(words));
    }

    final void store(Snapshot row) {
        history.rows().put(row.id(), row);
    }

    final SeenEvent event(String type) {
        return first(history.feed(), event -> event.type().equals(type));
    }

    /** The first event of an order that timed out. */
    final SeenEvent timeout() {
        return first(
                history.feed(),
                event -> event.type().equals("order.cancelled") && event.row().timedOut());
    }

    static Snapshot timedOut(Snapshot row, long closedAt, String firedBy) {
        return new Snapshot(row.id(), "CANCELLED", row.version(), row.dueAt(), closedAt, "", firedBy, row.price());
    }

    static <T> T first(List<T> items, Predicate<T> wanted) {
        return items.stream().filter(wanted).findFirst().orElseThrow();
    }

    static <T> void replace(List<T> items, T item, T replacement) {
        items.replaceAll(each -> each.equals(item) ? replacement : each);
    }
}
