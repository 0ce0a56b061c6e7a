package io.ordertimeout.benchmarks.report;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * A measured value with its unit, written as it follows the number. Of several runs it is the median, with the range.
 *
 * @param remark printed after it, unless empty
 * @param faulty whether its runs left orders open or cancelled some early, so that it can meet no target
 */
public record Figure(double value, String unit, double lowest, double highest, String remark, boolean faulty) {
    public Figure(double value, String unit) {
        this(value, unit, value, value, "", false);
    }

    public static <T> Figure median(List<T> runs, Function<T, Figure> figureOf) {
        List<Figure> sorted = runs.stream()
                .map(figureOf)
                .sorted(Comparator.comparingDouble(Figure::value))
                .toList();
        int last = sorted.size() - 1;
        double median = (sorted.get(last / 2).value + sorted.get((last + 1) / 2).value) / 2;
        return new Figure(median, sorted.get(0).unit, sorted.get(0).value, sorted.get(last).value, "", false);
    }

    public Figure qualified(String remark, boolean faulty) {
        return new Figure(value, unit, lowest, highest, remark, faulty);
    }

    public static Figure perSecond(double value) {
        return new Figure(value, "/s");
    }

    public static Figure millis(double value) {
        return new Figure(value, " ms");
    }

    public static Figure of(Duration time) {
        return millis(time.toNanos() / 1e6);
    }

    public static Figure percent(double share) {
        return new Figure(100 * share, "%");
    }

    public static String number(double value) {
        boolean whole = Math.abs(value) >= 100 || value == Math.rint(value);
        return String.format(Locale.ROOT, whole ? "%,.0f" : "%.2f", value);
    }

    @Override
    public String toString() {
        return number(value)
                + unit
                + (lowest == highest ? "" : " (" + number(lowest) + " to " + number(highest) + ")")
                + (remark.isEmpty() ? "" : ", " + remark);
    }
}
