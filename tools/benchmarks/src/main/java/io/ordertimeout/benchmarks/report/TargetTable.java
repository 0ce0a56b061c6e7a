package io.ordertimeout.benchmarks.report;

import org.jspecify.annotations.Nullable;

/** A table of figures, each beside its baseline and its target. */
public final class TargetTable {
    private static final String FAULTY = "**missed**: orders left open or cancelled early";

    private final MarkdownTable table;

    public TargetTable(String title) {
        table = new MarkdownTable(title, "Work", "Figure", "Baseline", "Ratio", "Target", "Result");
    }

    /** Without a baseline, as when the peers were left out, a sound figure gets no verdict. */
    public void ratio(String work, Figure figure, @Nullable Baseline baseline, Target target) {
        if (baseline == null) {
            table.row(work, figure.toString(), "none", "", target.text("x"), figure.faulty() ? FAULTY : "not judged");
            return;
        }
        double ratio = figure.value() / baseline.figure().value();
        table.row(
                work,
                figure.toString(),
                baseline.text(),
                new Figure(ratio, "x").toString(),
                target.text("x"),
                figure.faulty() ? FAULTY : target.verdict(ratio));
    }

    /** For a ratio that has no target. */
    public void ratio(String work, Figure figure, Baseline baseline) {
        Figure ratio = new Figure(figure.value() / baseline.figure().value(), "x");
        table.row(work, figure.toString(), baseline.text(), ratio.toString(), "none", "");
    }

    /** The target bounds how far the figure lies above the baseline. */
    public void excess(String work, Figure figure, @Nullable Baseline baseline, Target target) {
        String bound = target.text(figure.unit()) + " more";
        if (baseline == null) {
            table.row(work, figure.toString(), "none", "", bound, figure.faulty() ? FAULTY : "not judged");
            return;
        }
        double excess = figure.value() - baseline.figure().value();
        table.row(
                work, figure.toString(), baseline.text(), "", bound, figure.faulty() ? FAULTY : target.verdict(excess));
    }

    public void absolute(String work, Figure figure, Target target) {
        table.row(
                work,
                figure.toString(),
                "",
                "",
                target.text(figure.unit()),
                figure.faulty() ? FAULTY : target.verdict(figure.value()));
    }

    public void print() {
        table.print();
    }
}
