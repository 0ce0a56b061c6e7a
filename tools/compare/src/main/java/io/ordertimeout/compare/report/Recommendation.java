package io.ordertimeout.compare.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer that every form of the report starts with.
 *
 * @param setting the line that applies it, or null if no backend can be recommended
 */
record Recommendation(String headline, @Nullable String setting, List<String> reasons) {
    static Recommendation of(Findings findings) {
        return new Recommender(findings).recommend();
    }
}
