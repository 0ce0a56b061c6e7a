package io.ordertimeout.systemtests.soak;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What the checks of one history found. */
final class Breaches {
    private final Map<Rule, List<String>> byRule = new EnumMap<>(Rule.class);

    void require(boolean kept, Rule rule, String breach, Object... evidence) {
        if (!kept) {
            byRule.computeIfAbsent(rule, first -> new ArrayList<>()).add(breach + ": " + Arrays.toString(evidence));
        }
    }

    Map<Rule, List<String>> byRule() {
        return byRule;
    }
}
