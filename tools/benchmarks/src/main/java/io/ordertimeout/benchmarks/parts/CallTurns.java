package io.ordertimeout.benchmarks.parts;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.Samples;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Lets calls take turns, so that the JIT compiler and the disk's slow moments treat them alike. */
final class CallTurns {
    private final Map<String, Supplier<List<Duration>>> calls = new LinkedHashMap<>();

    /** @param turn makes the call once or more, and returns the times */
    CallTurns add(String name, Supplier<List<Duration>> turn) {
        calls.put(name, turn);
        return this;
    }

    /** Each call's median time, in the order in which they were added. A first run warms up, and does not count. */
    Map<String, Figure> medians(int runs, int turnsPerRun) {
        run(turnsPerRun);
        List<Map<String, Figure>> all =
                Stream.generate(() -> run(turnsPerRun)).limit(runs).toList();
        Map<String, Figure> medians = new LinkedHashMap<>();
        calls.keySet().forEach(name -> medians.put(name, Figure.median(all, run -> run.get(name))));
        return medians;
    }

    private Map<String, Figure> run(int turns) {
        Map<String, List<Duration>> times = new LinkedHashMap<>();
        List<String> order = new ArrayList<>(calls.keySet());
        for (int turn = 0; turn < turns; turn++) {
            order.forEach(name -> times.computeIfAbsent(name, first -> new ArrayList<>())
                    .addAll(requireNonNull(calls.get(name)).get()));
            Collections.reverse(order);
        }
        Map<String, Figure> medians = new LinkedHashMap<>();
        times.forEach((name, all) -> medians.put(name, new Samples(all).median()));
        return medians;
    }
}
