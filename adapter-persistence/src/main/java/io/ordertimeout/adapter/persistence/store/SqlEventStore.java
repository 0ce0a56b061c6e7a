package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.GroupCommit;
import io.ordertimeout.application.feed.EventStore;
import io.ordertimeout.application.feed.FeedCursor;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.ibatis.session.SqlSession;
import org.jspecify.annotations.Nullable;

/**
 * The feed. Auto-increment order is not commit order, and a counter inside each transaction would make all commits
 * queue. So batches are written unnumbered, and any instance numbers the committed ones under the feed row's lock.
 */
final class SqlEventStore implements EventStore {

    private static final int BATCHES_AT_ONCE = 200;

    private static final Pattern ID = Pattern.compile("evt_[0-9a-z]+_(\\d{1,18})_(\\d{1,9})");

    private record Numbered(long lastPosition, boolean more) {}

    private final Database database;
    private final UnreadableEvents unreadable;

    /** Threads of this instance number one after another, so that each finds its own events numbered. */
    private final GroupCommit<Long, Long> numbering;

    SqlEventStore(Database database, UnreadableEvents unreadable) {
        this.unreadable = unreadable;
        this.database = database;
        this.numbering = new GroupCommit<>(
                known -> Collections.nCopies(known.size(), Optional.of(numberAll(Collections.max(known)))),
                this::numberAll);
        database.addMappers(FeedMapper.class);
        EventReader.addMappersTo(database);
    }

    @Override
    public long number() {
        FeedMapper.Head head =
                database.read(session -> session.getMapper(FeedMapper.class).head());
        return head.unnumberedBatch() == null ? head.lastPosition() : numbering.call(head.lastPosition());
    }

    @Override
    public FeedPage read(@Nullable FeedCursor after, EventFilter filter, int limit) {
        FeedPage page;
        do {
            page = database.read(session -> read(session, after, filter, limit));
            // A reader without a cursor cannot be overtaken: it starts again at what is then the oldest.
        } while (after == null && page instanceof FeedPage.Overtaken);
        return page;
    }

    @Override
    public Optional<List<Event>> ofOrder(String orderId) {
        return database.read(session -> new EventReader(database, session).ofOrder(orderId));
    }

    /** An event's id ends with its primary key, {@code _<batch>_<seq>}, so finding one needs no index on the ids. */
    @Override
    public Optional<Event> find(String id) {
        Matcher key = ID.matcher(id);
        if (!key.matches()) {
            return Optional.empty();
        }
        int seq = Integer.parseInt(key.group(2));
        List<EventBatch> batch = database.read(
                session -> session.getMapper(EventBatchMapper.class).find(List.of(Long.parseLong(key.group(1)))));
        return at(batch.stream().map(found -> found.positionOf(seq)).collect(Collectors.toSet())).stream()
                .filter(event -> event.id().equals(id))
                .findFirst();
    }

    @Override
    public List<Event> at(Set<Long> positions) {
        return database.read(session -> new EventReader(database, session).at(positions));
    }

    private FeedPage read(SqlSession session, @Nullable FeedCursor after, EventFilter filter, int limit) {
        FeedMapper feed = session.getMapper(FeedMapper.class);
        FeedMapper.Bounds bounds = feed.bounds();
        FeedCursor from = after == null ? new FeedCursor(0, bounds.deletedThrough(), null) : after;
        FeedHistory history = new FeedHistory(session);
        if (history.wasTakenBack(from.position(), from.eventTime(), bounds.lastPosition())) {
            return new FeedPage.Ahead();
        }
        if (from.position() == bounds.lastPosition()) {
            return new FeedPage.Events(List.of(), from);
        }
        EventReader reader = new EventReader(database, session);
        EventReader.Slice slice = reader.read(from.position(), bounds.lastPosition(), filter, limit);
        unreadable.note(reader.unreadable());
        // Asked after reading, so that it covers what was deleted meanwhile too.
        long deletedThrough = feed.bounds().deletedThrough();
        return from.isOvertakenBy(deletedThrough)
                ? new FeedPage.Overtaken()
                : new FeedPage.Events(
                        slice.events(), new FeedCursor(slice.through(), deletedThrough, history.timeAtEndOf(slice)));
    }

    /** Returns the last position, which is the known one while another instance is numbering. */
    private long numberAll(long known) {
        Numbered numbered = new Numbered(known, true);
        while (numbered.more()) {
            Numbered unchanged = new Numbered(numbered.lastPosition(), false);
            numbered = database.write(session -> session.getMapper(FeedMapper.class)
                    .tryLock()
                    .map(bounds -> numberSome(session, bounds))
                    .orElse(unchanged));
        }
        return numbered.lastPosition();
    }

    /** In the order of the batches' ids, which for the events of one row is the order in which they happened. */
    private static Numbered numberSome(SqlSession session, FeedMapper.Bounds bounds) {
        EventBatchMapper batches = session.getMapper(EventBatchMapper.class);
        Map<Long, Long> lastPositions = new LinkedHashMap<>();
        long last = bounds.lastPosition();
        for (EventBatch batch : batches.unnumbered(BATCHES_AT_ONCE)) {
            last += batch.eventCount();
            lastPositions.put(batch.id(), last);
        }
        if (!lastPositions.isEmpty()) {
            batches.number(lastPositions);
            session.getMapper(FeedMapper.class).update(last, bounds.deletedThrough());
        }
        return new Numbered(last, lastPositions.size() == BATCHES_AT_ONCE);
    }
}
