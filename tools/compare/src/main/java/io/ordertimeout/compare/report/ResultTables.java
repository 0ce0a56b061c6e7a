package io.ordertimeout.compare.report;

import static io.ordertimeout.compare.report.Formats.count;
import static io.ordertimeout.compare.report.Formats.late;
import static io.ordertimeout.compare.report.Formats.number;
import static io.ordertimeout.compare.run.Scenario.BURST;
import static io.ordertimeout.compare.run.Scenario.STEADY;

import io.ordertimeout.compare.measure.Lateness;
import io.ordertimeout.compare.measure.Measurement;
import io.ordertimeout.compare.run.Scenario;
import io.ordertimeout.compare.run.ScenarioResult;
import io.ordertimeout.compare.variant.Variant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables that the terminal, the page and the summary share. */
final class ResultTables {
    private record Column(String head, Scenario scenario, Function<ScenarioResult.Measured, String> cell) {}

    private static final List<String> DETAIL_HEADS = List.of(
            "Scenario", "Variant", "Due", "Missed", "Early", "Twice", "p50", "p99", "Max", "Orders/s", "Fired by");

    private static final List<Column> COSTS = List.of(
            new Column("SQL per order, steady", STEADY, it -> number(it.cost().sqlPerOrder())),
            new Column("SQL per order, burst", BURST, it -> number(it.cost().sqlPerOrder())),
            new Column("Idle SQL/s", STEADY, it -> number(it.cost().idleSqlPerSecond())),
            new Column("Redis per order, steady", STEADY, it -> number(it.cost().redisPerOrder())),
            new Column("Redis per order, burst", BURST, it -> number(it.cost().redisPerOrder())),
            new Column("Idle Redis/s", STEADY, it -> number(it.cost().idleRedisPerSecond())),
            new Column("Heap, MB", STEADY, it -> number(it.cost().heapMb())),
            new Column("Redis, MB", STEADY, it -> number(it.cost().redisMb())));

    private static final List<Column> SUMMARY = List.of(
            new Column("Steady p50", STEADY, it -> late(it.figures(), Lateness::p50)),
            new Column("Steady p99", STEADY, it -> late(it.figures(), Lateness::p99)),
            new Column("Steady missed", STEADY, it -> Formats.missed(it.figures())),
            new Column("Burst, orders/s", BURST, it -> number(it.figures().perSecond())),
            new Column("Restart missed", Scenario.RESTART, it -> Formats.missed(it.figures())),
            new Column("Restart max late", Scenario.RESTART, it -> late(it.figures(), Lateness::max)),
            new Column("Redis cut missed", Scenario.REDIS_CUT, it -> Formats.missed(it.figures())),
            new Column("Keys lost missed", Scenario.REDIS_LOSS, it -> Formats.missed(it.figures())),
            new Column("Idle SQL/s", STEADY, it -> number(it.cost().idleSqlPerSecond())));

    private ResultTables() {}

    static TextTable details(Findings findings) {
        return new TextTable(
                DETAIL_HEADS,
                findings.results().stream().map(ResultTables::detail).toList());
    }

    static TextTable costs(Findings findings) {
        return byVariant(findings, COSTS);
    }

    static TextTable summary(Findings findings) {
        return byVariant(findings, SUMMARY);
    }

    private static List<String> detail(ScenarioResult result) {
        List<String> row = new ArrayList<>(
                List.of(result.scenario().label(), result.variant().label()));
        if (result instanceof ScenarioResult.Measured measured) {
            Measurement figures = measured.figures();
            Stream.of(figures.due(), figures.missed(), figures.early(), figures.duplicates())
                    .forEach(orders -> row.add(count(orders)));
            row.addAll(List.of(
                    late(figures, Lateness::p50),
                    late(figures, Lateness::p99),
                    late(figures, Lateness::max),
                    number(figures.perSecond()),
                    Formats.firedBy(figures)));
        } else {
            row.add(Formats.absent(result.variant(), result.scenario()));
            row.addAll(Collections.nCopies(DETAIL_HEADS.size() - row.size(), ""));
        }
        return row;
    }

    /** Leaves out the columns of scenarios that were not asked for. */
    private static TextTable byVariant(Findings findings, List<Column> all) {
        List<Column> columns = all.stream()
                .filter(column -> findings.scenarios().contains(column.scenario()))
                .toList();
        Function<Variant, List<String>> row = variant -> Stream.concat(
                        Stream.of(variant.label()),
                        columns.stream()
                                .map(column -> findings.of(variant, column.scenario())
                                        .map(column.cell())
                                        .orElse(Formats.absent(variant, column.scenario()))))
                .toList();
        return new TextTable(
                Stream.concat(Stream.of("Variant"), columns.stream().map(Column::head))
                        .toList(),
                findings.variants().stream().map(row).toList());
    }
}
