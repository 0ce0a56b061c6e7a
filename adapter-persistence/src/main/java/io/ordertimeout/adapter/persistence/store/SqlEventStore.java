package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.GroupCommit;
import io.ordertimeout.adapter.persistence.instance.Heartbeat;
import io.ordertimeout.application.feed.EventStore;
import io.ordertimeout.application.feed.FeedCursor;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.timer.TimerId;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The feed. Auto-increment order is not commit order, and a counter inside each transaction would make all commits
 * queue. So batches are written unnumbered, and any instance numbers the committed ones under the feed row's lock.
 */
final class SqlEventStore implements EventStore {

    private static final int BATCHES_AT_ONCE = 200;

    private static final Pattern ID = Pattern.compile("evt_[0-9a-z]+_(\\d{1,15})_(\\d{1,3})");

    private record Numbered(long lastPosition, boolean more) {}

    private final Tables tables;
    private final Database database;
    private final UnreadableEvents unreadable;
    private final Heartbeat heartbeat;

    /** Threads of this instance number one after another, so that each finds its own events numbered. */
    private final GroupCommit<Long, Long> numbering;

    SqlEventStore(Tables tables, UnreadableEvents unreadable, Heartbeat heartbeat) {
        this.heartbeat = heartbeat;
        this.unreadable = unreadable;
        this.tables = tables;
        this.database = tables.database();
        this.numbering = new GroupCommit<>(
                known -> Collections.nCopies(known.size(), Optional.of(numberAll(Collections.max(known)))),
                this::numberAll);
    }

    @Override
    public long number() {
        FeedMapper.Head head = tables.feed().head();
        return head.unnumberedBatch() == null ? head.lastPosition() : numbering.call(head.lastPosition());
    }

    @Override
    public FeedPage read(@Nullable FeedCursor after, EventFilter filter, int limit) {
        FeedPage page;
        do {
            page = database.read(() -> readPage(after, filter, limit));
            // A reader without a cursor cannot be overtaken: it starts again at what is then the oldest.
        } while (after == null && page instanceof FeedPage.Overtaken);
        if (!(page instanceof FeedPage.Ahead)) {
            return page;
        }
        // Just after a failover, the old primary lacks the new one's events. So only a server that takes writes may
        // send a reader back to the start: a read-only one refuses to try the lock.
        return database.write(() -> {
            tables.feed().tryLock();
            return readPage(after, filter, limit);
        });
    }

    @Override
    public Optional<List<Event>> ofOrder(String orderId) {
        return database.read(() -> new EventReader(tables).ofOrder(orderId));
    }

    @Override
    public List<Event> ofTimer(TimerId id, int limit) {
        return database.read(() -> new EventReader(tables).ofTimer(id.path(), limit));
    }

    @Override
    public Optional<Event> find(String id) {
        return keyOf(id)
                .map(key -> new EventReader(tables).withKeys(List.of(key)).get(key))
                .filter(event -> event.id().equals(id));
    }

    @Override
    public List<Event> at(Set<Long> positions) {
        List<Long> keys = database.read(() -> positions.stream()
                .flatMap(position -> tables.finder().at(position).map(batch -> batch.keyAt(position)).stream())
                .toList());
        return inFeedOrder(new EventReader(tables).withKeys(keys));
    }

    @Override
    public void markReadUntil(Instant until) {
        heartbeat.markFeedReadUntil(until);
    }

    @Override
    public boolean isRead() {
        return heartbeat.isFeedRead();
    }

    /** An event's id ends with {@code _<batch>_<seq>}, so finding one needs no index on the ids. Empty for one that 1.0 wrote. */
    static Optional<Long> keyOf(String eventId) {
        Matcher key = ID.matcher(eventId);
        return key.matches()
                ? Optional.of(EventBatch.keyOf(Long.parseLong(key.group(1)), Integer.parseInt(key.group(2))))
                : Optional.empty();
    }

    /** Like {@link #number}, but it waits for another instance that is numbering, and so leaves no committed event out. */
    long numberWaiting() {
        Numbered numbered;
        do {
            numbered =
                    database.writeWaitingForLocks(() -> numberSome(tables.feed().lock()));
        } while (numbered.more());
        return numbered.lastPosition();
    }

    private FeedPage readPage(@Nullable FeedCursor after, EventFilter filter, int limit) {
        FeedMapper feed = tables.feed();
        FeedMapper.Bounds bounds = feed.bounds();
        FeedCursor from = after == null ? new FeedCursor(0, bounds.deletedThrough(), null) : after;

        if (wasTakenBack(from, bounds.lastPosition())) {
            return new FeedPage.Ahead();
        }
        if (from.position() == bounds.lastPosition()) {
            return new FeedPage.Events(List.of(), from);
        }
        EventReader reader = new EventReader(tables);
        BatchFinder.Slice slice =
                tables.finder().slice(from.position(), bounds.lastPosition(), filter, Long.MIN_VALUE, limit);
        List<Event> events = inFeedOrder(reader.of(slice.parts()));
        unreadable.note(reader.unreadable());
        // Asked after reading, so that it covers what was deleted meanwhile too.
        long deletedThrough = feed.bounds().deletedThrough();
        return from.isOvertakenBy(deletedThrough)
                ? new FeedPage.Overtaken()
                : new FeedPage.Events(
                        events,
                        new FeedCursor(
                                slice.through(),
                                deletedThrough,
                                timeAt(slice.through()).orElse(null)));
    }

    /**
     * Whether the event that a cursor has last passed is gone. A restore, or a failover to a replica that was behind, takes back the
     * newest events, and their positions then go to others.
     */
    private boolean wasTakenBack(FeedCursor cursor, long end) {
        return cursor.position() > end
                || (cursor.eventTime() != null
                        && timeAt(cursor.position())
                                .filter(time -> !time.equals(cursor.eventTime()))
                                .isPresent());
    }

    private Optional<Long> timeAt(long position) {
        return tables.finder().at(position).map(EventBatch::createdAt);
    }

    private static List<Event> inFeedOrder(Map<Long, Event> events) {
        return events.values().stream()
                .sorted(Comparator.comparingLong(Event::position))
                .toList();
    }

    /** Returns the last position, which is the known one while another instance is numbering. */
    private long numberAll(long known) {
        Numbered numbered = new Numbered(known, true);
        while (numbered.more()) {
            Numbered unchanged = new Numbered(numbered.lastPosition(), false);
            numbered = database.write(
                    () -> tables.feed().tryLock().map(this::numberSome).orElse(unchanged));
        }
        return numbered.lastPosition();
    }

    /** In the order of the batches' ids, which for the events of one row is the order in which they happened. */
    private Numbered numberSome(FeedMapper.Bounds bounds) {
        Map<Long, Long> lastPositions = new LinkedHashMap<>();
        long last = bounds.lastPosition();
        for (EventBatch batch : tables.batches().unnumbered(BATCHES_AT_ONCE)) {
            last += batch.eventCount();
            lastPositions.put(batch.id(), last);
        }
        if (!lastPositions.isEmpty()) {
            tables.batches().number(lastPositions);
            tables.feed().update(last, bounds.deletedThrough());
        }
        return new Numbered(last, lastPositions.size() == BATCHES_AT_ONCE);
    }
}
