package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.event.Event;
import org.apache.ibatis.session.SqlSession;
import org.jspecify.annotations.Nullable;

/**
 * Checks whether the event that a reader's cursor has last passed is still in the feed. A restore, or a failover to a replica that was behind, takes
 * back the newest events, and their positions then go to others.
 */
record FeedHistory(SqlSession session) {
    /** When the event at this position happened. Null for one that retention has deleted, and for position 0. */
    @Nullable
    Long timeAt(long position) {
        return session.getMapper(EventBatchMapper.class).after(Math.max(0, position - 1), 1).stream()
                .filter(batch -> batch.firstPosition() <= position)
                .map(EventBatch::createdAt)
                .findFirst()
                .orElse(null);
    }

    /** The same for the position that a slice has reached, which needs no query if the slice has that event. */
    @Nullable
    Long timeAtEndOf(EventReader.Slice slice) {
        Event last = slice.events().isEmpty()
                ? null
                : slice.events().get(slice.events().size() - 1);
        return last != null && last.position() == slice.through()
                ? Long.valueOf(last.timestamp().toEpochMilli())
                : timeAt(slice.through());
    }

    /** Whether the event that a cursor has last passed was taken back. Without its time, only a cursor past the end shows that. */
    boolean wasTakenBack(long position, @Nullable Long eventTime, long end) {
        if (position > end) {
            return true;
        }
        Long timeNow = eventTime == null ? null : timeAt(position);
        return timeNow != null && !timeNow.equals(eventTime);
    }

    /** The last position that such a cursor has truly passed: whatever took the place of the lost events happened later. */
    long lastPassed(long position, @Nullable Long eventTime, long end) {
        return eventTime == null
                ? Math.min(position, end)
                : session.getMapper(EventBatchMapper.class)
                        .lastNotLaterThan(eventTime, position)
                        .orElse(0L);
    }
}
