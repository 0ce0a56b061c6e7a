package io.ordertimeout.systemtests.soak;

import static java.util.stream.Collectors.toSet;

import io.ordertimeout.spring.settings.Backend;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds every answer that a client got against the final rows and events, rule by rule. */
final class HistoryChecker {
    /** A row that was still open at its deadline. */
    record Due(Snapshot row, LatenessLimits.Limit limit) {}

    private final History history;
    private final List<Due> due;
    private final Breaches breaches = new Breaches();

    /** Takes the lateness that promise 4 allows. */
    HistoryChecker(History history, Duration limit) {
        this.history = history;
        List<RowHistory> rows = RowHistory.allOf(history);
        this.due = due(rows, history, limit);
        TimeoutChecker timeouts = new TimeoutChecker(history, breaches);
        for (RowHistory row : rows) {
            checkRow(row.row(), row.events());
            row.answers().forEach(call -> checkAnswer(call, row));
            new MoneyChecker(row, breaches).check();
            new RequestedRefundChecker(row, breaches).check();
            timeouts.check(row);
        }
        history.calls().stream()
                .filter(Call::isSettled)
                .forEach(call -> breaches.require(
                        call.shown() != null && history.rows().containsKey(call.id()),
                        Rule.NOTHING_LOST,
                        "an error, or a row that is gone",
                        call));
        due.forEach(each -> breaches.require(
                !each.row().isPending() && each.row().closedAt() <= each.limit().until(),
                Rule.NEVER_FORGOTTEN,
                "handled too late or never",
                each));
        checkEvents();
        checkBackends();
        new StockChecker(history, breaches).check();
    }

    Map<Rule, List<String>> breaches() {
        return breaches.byRule();
    }

    List<Due> due() {
        return due;
    }

    /** The share of the due rows that had no exception from promise 4, from 0 to 1. */
    double shareWithNoException() {
        long strict = due.stream()
                .filter(each -> each.limit().extension() == LatenessLimits.Extension.NONE)
                .count();
        return (double) strict / Math.max(1, due.size());
    }

    private static List<Due> due(List<RowHistory> all, History history, Duration limit) {
        // A payment long after the deadline shows a forgotten order as well as a late timeout does.
        List<RowHistory> due = all.stream()
                .filter(each -> each.row().isPending()
                        || each.row().closedAt() >= each.row().dueAt())
                .toList();
        long[] deadlines = due.stream().mapToLong(each -> each.row().dueAt()).toArray();
        LatenessLimits ofTimers =
                new LatenessLimits(limit, history.outages(), List.of(), List.of(), List.of(), deadlines);
        List<Outage> timesWithoutCheck =
                history.plan().rollout() ? history.rollout().timesWithoutCheck() : List.of();
        LatenessLimits ofOrders = new LatenessLimits(
                limit, history.outages(), history.pauses(), timesWithoutCheck, history.asks(), deadlines);
        return due.stream()
                .map(each ->
                        new Due(each.row(), (each.row().isTimer() ? ofTimers : ofOrders).of(each.row(), each.calls())))
                .toList();
    }

    private void checkRow(Snapshot row, List<SeenEvent> events) {
        List<SeenEvent> endings = events.stream().filter(SeenEvent::isEnding).toList();
        breaches.require(
                endings.size() <= 1
                        && endings.stream().allMatch(ending -> ending.row().hasSameEndingAs(row)),
                Rule.ONE_ENDING,
                "its events end it twice or otherwise",
                row,
                endings);
        breaches.require(!row.timedOut() || row.closedAt() >= row.dueAt(), Rule.NEVER_EARLY, "closed early", row);
        List<Integer> versions = events.stream()
                .filter(SeenEvent::isChange)
                .map(event -> event.row().version())
                .toList();
        breaches.require(
                versions.equals(IntStream.rangeClosed(2, row.isCancelledTimer() ? 1 : row.version())
                        .boxed()
                        .toList()),
                Rule.ALWAYS_TOLD,
                "not one event for each change, in order",
                row,
                events);
    }

    private void checkAnswer(Call call, RowHistory seen) {
        Snapshot shown = call.shown();
        Snapshot row = seen.row();
        breaches.require(shown.isPending() || shown.hasSameEndingAs(row), Rule.ONE_ENDING, "it ended again", call, row);
        breaches.require(
                !shown.timedOut() || call.roundTrip().endedAt() >= row.dueAt(), Rule.NEVER_EARLY, "shown early", call);
        boolean movedLater = seen.hasEventAfter(shown, "order.rescheduled");
        breaches.require(
                row.version() >= shown.version() && (movedLater || row.dueAt() == shown.dueAt()),
                Rule.NOTHING_LOST,
                "its deadline or version went back",
                call,
                row);
        boolean kept = switch (call.operation()) {
            case PLACE ->
                row.isTimer()
                        ? call.accepted() || call.status() == 412
                        : shown.isCancelled() ? call.code().equals("order_cancelled") : call.accepted();
            case PAY -> call.accepted() == row.paymentId().equals(call.paymentId());
            case CANCEL -> call.accepted() == row.isCancelled();
            case REFUND ->
                call.accepted()
                        || (!shown.isPaid()
                                && call.code().equals(shown.isPending() ? "order_pending" : "order_cancelled"));
            case MOVE ->
                call.accepted() == shown.isPending()
                        || (history.plan().rollout() && call.code().equals("payment_check_begun"));
            case REPRICE ->
                call.accepted() ? shown.isPending() && shown.price().equals(call.money()) : !shown.isPending();
        };
        breaches.require(kept, Rule.NOTHING_LOST, "the row contradicts the answer", call, row);
        if (call.operation() == Call.Operation.PAY) {
            int refunds = seen.refundsOf(call.paymentId()).size();
            breaches.require(
                    refunds == (call.accepted() ? 0 : 1),
                    Rule.ALWAYS_TOLD,
                    "wrong number of refunds",
                    call,
                    seen.events());
        }
    }

    private void checkEvents() {
        Set<SeenEvent> feed = new HashSet<>(history.feed());
        Set<SeenEvent> pushed = new HashSet<>(history.pushed());
        Set<String> ids = new HashSet<>();
        for (SeenEvent event : history.feed()) {
            breaches.require(ids.add(event.id()), Rule.ALWAYS_TOLD, "its id is used twice", event);
            breaches.require(history.rows().containsKey(event.row().id()), Rule.ALWAYS_TOLD, "it has no row", event);
            breaches.require(
                    pushed.contains(event) || !history.mustPush(event),
                    Rule.ALWAYS_TOLD,
                    "the receiver never got it",
                    event);
            long seenAt = history.firstSeen().getOrDefault(event.id(), Long.MAX_VALUE);
            breaches.require(
                    !event.row().timedOut() || seenAt >= event.row().dueAt(),
                    Rule.NEVER_EARLY,
                    "told early",
                    event,
                    seenAt);
        }
        pushed.forEach(event ->
                breaches.require(feed.contains(event), Rule.ALWAYS_TOLD, "pushed, but not in the feed", event));
        int differs = Arrays.mismatch(history.read().toArray(), history.feed().toArray());
        breaches.require(differs < 0, Rule.ALWAYS_TOLD, "the reader's events differ from the feed at", differs);
    }

    /** The other checks prove this promise only if the backends really worked side by side. */
    private void checkBackends() {
        Set<String> fired =
                history.rows().values().stream().map(Snapshot::firedBy).collect(toSet());
        long backends = Stream.of(Backend.values())
                .map(Backend::label)
                .filter(fired::contains)
                .count();
        breaches.require(backends >= 2, Rule.ANY_BACKEND, "fewer than two backends fired", fired);
    }
}
