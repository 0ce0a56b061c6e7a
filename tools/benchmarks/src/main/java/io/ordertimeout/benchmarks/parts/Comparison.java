package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.report.Baseline;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.benchmarks.shop.ShopVariant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table that holds one figure of the shop's variants against their rivals'. A variant that did not run gets no row. */
final class Comparison {
    private final TargetTable table;
    private final Map<ShopVariant, Figure> figures;

    Comparison(String title, Map<ShopVariant, Figure> figures) {
        this.table = new TargetTable(title);
        this.figures = figures;
    }

    void judge(ShopVariant variant, ShopVariant rival, Target target) {
        Figure figure = figures.get(variant);
        if (figure != null) {
            table.ratio(variant.label(), figure, baseline(rival), target);
        }
    }

    /** For a ratio that has no target. */
    void show(ShopVariant variant, ShopVariant rival) {
        Figure figure = figures.get(variant);
        Baseline baseline = baseline(rival);
        if (figure != null && baseline != null) {
            table.ratio(variant.label(), figure, baseline);
        }
    }

    void print() {
        table.print();
    }

    private @Nullable Baseline baseline(ShopVariant rival) {
        Figure figure = figures.get(rival);
        return figure == null ? null : new Baseline(rival.label(), figure);
    }
}
