package io.ordertimeout.adapter.persistence.store;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some consecutive events of one batch, by their sequence numbers. */
record BatchPart(EventBatch batch, int first, int last) {
    int size() {
        return last - first + 1;
    }

    Stream<BatchPart> eachEvent() {
        return IntStream.rangeClosed(first, last).mapToObj(seq -> new BatchPart(batch, seq, seq));
    }

    boolean isWholeBatch() {
        return size() == batch.eventCount();
    }
}
