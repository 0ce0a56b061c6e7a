package io.ordertimeout.adapter.persistence.store;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds the distinct values of an index with one lookup for each, since SELECT DISTINCT would read every row. */
final class SkipScan {
    private SkipScan() {}

    /**
     * The stream is lazy.
     *
     * @param firstFrom the first value from this text on
     * @param after a text that sorts after all rows of this value, and before those of the next
     */
    static Stream<String> distinct(Function<String, Optional<String>> firstFrom, UnaryOperator<String> after) {
        return Stream.iterate(
                        firstFrom.apply(""),
                        Optional::isPresent,
                        value -> firstFrom.apply(after.apply(value.orElseThrow())))
                .map(Optional::orElseThrow);
    }
}
