package io.ordertimeout.systemtests.soak;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A run's result, as a Markdown table followed by the first breaches of each rule. */
final class RunReport {
    private static final int BREACHES_SHOWN = 8;

    private final StringBuilder text = new StringBuilder("| What | Result |\n|---|---|\n");

    private RunReport() {}

    static String of(History history, HistoryChecker checker) {
        RunReport summary = new RunReport();
        summary.addRun(history.plan(), history);
        summary.addLateness(checker.due());
        for (Rule rule : Rule.values()) {
            summary.add(
                    "Breaches of " + rule,
                    "%,d",
                    checker.breaches().getOrDefault(rule, List.of()).size());
        }
        checker.breaches()
                .forEach((rule, breaches) -> breaches.stream()
                        .limit(BREACHES_SHOWN)
                        .forEach(breach -> summary.text
                                .append('\n')
                                .append(rule)
                                .append(": ")
                                .append(breach)));
        return summary.text.toString();
    }

    private void addRun(RunPlan plan, History history) {
        add("Database and settings", "%s, %s", plan.database(), plan.rollout() ? "a rollout" : "the same");
        add("Seed and length", "%d, %d s", plan.seed(), plan.length().toSeconds());
        add(
                "Faults",
                "%d: %s",
                history.outages().size(),
                countsOf(history.outages().stream().map(outage -> outage.fault().name())));
        add(
                "Time without a database or an instance",
                "%d s",
                Downtime.of(history.outages(), List.of()).stream()
                                .mapToLong(span -> span.to() - span.from())
                                .sum()
                        / 1_000);
        long timers = history.rows().values().stream().filter(Snapshot::isTimer).count();
        add(
                "Orders and timers",
                "%,d and %,d: %s",
                history.rows().size() - timers,
                timers,
                countsOf(history.rows().values().stream().map(Snapshot::status)));
        long unsettled =
                history.calls().stream().filter(call -> !call.isSettled()).count();
        add(
                "Answers checked",
                "%,d, after %,d tries that had to be repeated",
                history.calls().size() - unsettled,
                unsettled);
        add(
                "Events",
                "%,d; the receiver got %,d calls",
                history.feed().size(),
                history.pushed().size());
        add("Items that the shop's handler gave back", "%,d", history.stockGained());
        add(
                "Refunds",
                "%s",
                countsOf(history.feed().stream()
                        .filter(event -> !event.isChange())
                        .map(SeenEvent::refundReason)));
        add(
                "Pauses and payment checks",
                "%d and %,d",
                history.pauses().size(),
                history.asks().size());
        add(
                "Fired by",
                "%s",
                countsOf(history.rows().values().stream()
                        .filter(Snapshot::timedOut)
                        .map(Snapshot::firedBy)));
    }

    private void addLateness(List<HistoryChecker.Due> due) {
        for (LatenessLimits.Extension extension : LatenessLimits.Extension.values()) {
            long[] late = due.stream()
                    .filter(each ->
                            each.limit().extension() == extension && !each.row().isPending())
                    .mapToLong(each -> each.row().closedAt() - each.row().dueAt())
                    .sorted()
                    .toArray();
            String what = switch (extension) {
                case NONE -> "Due with no exception";
                case DOWNTIME -> "Due in a burst, or around downtime or a pause";
                case QUEUE -> "Late in a queue of payment checks";
                case LOCK -> "Perhaps locked by a failed instance";
            };
            if (late.length > 0) {
                add(
                        what,
                        "%,d (%d%%); late by %,d ms at p50, %,d at p99, %,d at most",
                        late.length,
                        100L * late.length / due.size(),
                        late[late.length / 2],
                        late[late.length * 99 / 100],
                        late[late.length - 1]);
            }
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private void add(String what, String format, Object... values) {
        text.append("| " + what + " | " + String.format(Locale.ROOT, format, values) + " |\n");
    }

    private static String countsOf(Stream<String> names) {
        return names
                .collect(groupingBy(name -> name.toLowerCase(Locale.ROOT).replace('_', ' '), TreeMap::new, counting()))
                .entrySet()
                .stream()
                .map(count -> String.format(Locale.ROOT, "%s %,d", count.getKey(), count.getValue()))
                .collect(joining(", "));
    }
}
