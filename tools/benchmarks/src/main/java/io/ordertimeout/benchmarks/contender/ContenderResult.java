package io.ordertimeout.benchmarks.contender;

import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.MarkdownTable;
import io.ordertimeout.benchmarks.shop.ShopVariant;
import io.ordertimeout.compare.measure.Lateness;
import io.ordertimeout.compare.measure.Measurement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/**
 * How one contender did in the runs of one workload.
 *
 * @param remark what the figures rest on, if not on all the runs that were asked for; otherwise empty
 */
public record ContenderResult(String name, List<Measurement> runs, String remark) {
    /** Says each run's result as it comes. A run that leaves orders open is the last, since they would burden the next. */
    public static ContenderResult of(String name, int count, Supplier<Measurement> run) {
        List<Measurement> runs = new ArrayList<>();
        while (runs.size() < count && runs.stream().allMatch(earlier -> earlier.missed() == 0)) {
            Measurement measured = run.get();
            runs.add(measured);
            ContenderResult one = new ContenderResult(name, List.of(measured), "");
            Progress.say("    %s: %,d due, %s, p99 %s".formatted(name, measured.due(), one.rate(), one.p99()));
        }
        return new ContenderResult(name, runs, runs.size() < count ? runs.size() + " of " + count + " runs" : "");
    }

    public Figure rate() {
        return median(run -> Figure.perSecond(perSecond(run)));
    }

    public Figure p99() {
        return lateness(Lateness::p99);
    }

    public Figure firedItself() {
        return median(run -> Figure.percent(run.firedBy().getOrDefault(name, 0.0)));
    }

    /** Over all the runs. */
    public int leftOpen() {
        return total(Measurement::missed);
    }

    public static void print(String title, List<ContenderResult> results) {
        MarkdownTable table = new MarkdownTable(
                title, "Contender", "Due", "Left open", "Early", "Repeats", "Rate", "p50", "p99", "Max");
        results.forEach(result -> result.addTo(table));
        if (results.stream().anyMatch(result -> result.leftOpen() > 0)) {
            table.note("Where orders were left open, the figures are for those closed when the wait ended.");
        }
        table.print();
    }

    private void addTo(MarkdownTable table) {
        table.row(
                name,
                Figure.number(runs.get(0).due()),
                Figure.number(leftOpen()),
                Figure.number(total(Measurement::early)),
                Figure.number(total(Measurement::duplicates)),
                rate().toString(),
                lateness(Lateness::p50).toString(),
                p99().toString(),
                lateness(Lateness::max).toString());
    }

    /** JobRunr's time starts at its first commit, or the wait for its next poll would outweigh a short burst. */
    private double perSecond(Measurement run) {
        Lateness lateness = run.lateness();
        if (lateness == null || !name.equals(ShopVariant.JOBRUNR.label())) {
            return run.perSecond();
        }
        return (run.due() - run.missed())
                * 1000.0
                / Math.max(1, lateness.max() - lateness.percentiles().get(0));
    }

    private int total(ToIntFunction<Measurement> count) {
        return runs.stream().mapToInt(count).sum();
    }

    private Figure median(Function<Measurement, Figure> figureOf) {
        return Figure.median(runs, figureOf).qualified(remark, leftOpen() > 0 || total(Measurement::early) > 0);
    }

    private Figure lateness(ToLongFunction<Lateness> millis) {
        return median(run -> {
            Lateness lateness = run.lateness();
            return Figure.millis(lateness == null ? Double.NaN : (double) millis.applyAsLong(lateness));
        });
    }
}
