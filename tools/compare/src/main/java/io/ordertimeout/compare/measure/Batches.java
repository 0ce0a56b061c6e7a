package io.ordertimeout.compare.measure;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Cuts a stream into the largest batches that a {@link Contender} takes. It is lazy, so millions take no memory. */
public final class Batches {
    private static final int SIZE = 1_000;

    private Batches() {}

    public static <T> Stream<List<T>> of(Stream<T> items) {
        Iterator<T> left = items.iterator();
        return Stream.iterate(take(left), batch -> !batch.isEmpty(), previous -> take(left));
    }

    private static <T> List<T> take(Iterator<T> items) {
        List<T> batch = new ArrayList<>();
        while (items.hasNext() && batch.size() < SIZE) {
            batch.add(items.next());
        }
        return batch;
    }
}
