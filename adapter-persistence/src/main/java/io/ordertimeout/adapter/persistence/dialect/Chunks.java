package io.ordertimeout.adapter.persistence.dialect;

import java.util.ArrayList;
import java.util.List;

/** Cuts a list into pieces that each fit one statement. */
public final class Chunks {

    /** From 1,000 on, MariaDB turns an IN list into a subquery, which locks differently. */
    public static final int MAX_SIZE = 999;

    private Chunks() {}

    /** An empty list has no chunks, so no statement gets an empty IN list. */
    public static <T> List<List<T>> of(List<T> all, int size) {
        List<List<T>> chunks = new ArrayList<>();
        for (int from = 0; from < all.size(); from += size) {
            chunks.add(all.subList(from, Math.min(all.size(), from + size)));
        }
        return chunks;
    }
}
