package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.EventFilter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds the batches that hold events: by their place in the feed, or by their keys. */
record BatchFinder(EventBatchMapper mapper) {
    /** Keeps each statement short while a filter passes over millions of events. */
    private static final int POSITIONS_PER_SEARCH = 100_000;

    /** In a burst each batch holds hundreds of events, so the first search asks for few batches. */
    private static final int FIRST_SEARCH = 8;

    /**
     * A part of the feed.
     *
     * @param through the position up to which it was searched
     */
    record Slice(List<BatchPart> parts, long through) {}

    /** The first {@code limit} events that pass the filter and are no older than {@code since}, after one position and up to another. */
    Slice slice(long after, long end, EventFilter filter, long since, int limit) {
        List<String> types = filter.types().stream().map(EventType::label).toList();
        List<BatchPart> parts = new ArrayList<>();
        int wanted = limit;
        for (long position = after; position < end; ) {
            int most = Math.min(wanted, position == after ? FIRST_SEARCH : Chunks.MAX_SIZE);
            long stop = Math.min(end, position + POSITIONS_PER_SEARCH);
            List<EventBatch> found = mapper.matching(types, filter.kinds(), since, position, stop, most);
            for (EventBatch batch : found) {
                int first = batch.seqOf(Math.max(after + 1, batch.firstPosition()));
                BatchPart part = new BatchPart(batch, first, Math.min(batch.eventCount(), first + wanted) - 1);
                parts.add(part);
                wanted -= part.size();
                if (wanted == 0) {
                    return new Slice(parts, batch.positionOf(part.last()));
                }
            }
            position = found.size() < most ? stop : found.get(most - 1).lastPosition();
        }
        return new Slice(parts, Math.max(after, end));
    }

    /** Empty for an event that retention has deleted. */
    Optional<EventBatch> at(long position) {
        return firstFrom(position).filter(batch -> batch.firstPosition() <= position);
    }

    Optional<EventBatch> firstFrom(long position) {
        return mapper.after(Math.max(0, position - 1), 1).stream().findFirst();
    }

    /** The batches of these event keys, by id. */
    Map<Long, EventBatch> ofKeys(Collection<Long> keys) {
        return mapper.find(keys.stream().map(EventBatch::idOfKey).distinct().toList()).stream()
                .collect(Collectors.toMap(EventBatch::id, batch -> batch));
    }

    /** The fewest parts that hold these keys and no others. */
    List<BatchPart> partsOf(Collection<Long> keys) {
        Map<Long, EventBatch> batches = ofKeys(keys);
        List<BatchPart> parts = new ArrayList<>();
        long previous = -1;
        for (long key : new TreeSet<>(keys)) {
            EventBatch batch = batches.get(EventBatch.idOfKey(key));
            int seq = EventBatch.seqOfKey(key);
            if (batch != null && seq < batch.eventCount()) {
                int first = seq > 0 && key == previous + 1
                        ? parts.remove(parts.size() - 1).first()
                        : seq;
                parts.add(new BatchPart(batch, first, seq));
                previous = key;
            }
        }
        return parts;
    }
}
