package io.ordertimeout.adapter.persistence.store;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Reads on from a cursor in two statements, since H2 cannot start an index range among the rows of one instant. */
final class KeysetRange {
    private KeysetRange() {}

    /** Each statement is given the most rows that it may return. */
    static List<KeysetCursor> read(
            IntFunction<List<KeysetCursor>> restOfInstant, IntFunction<List<KeysetCursor>> beyondInstant, int limit) {
        List<KeysetCursor> rows = new ArrayList<>(restOfInstant.apply(limit));
        if (rows.size() < limit) {
            rows.addAll(beyondInstant.apply(limit - rows.size()));
        }
        return rows;
    }
}
