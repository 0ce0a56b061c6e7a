package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.application.status.EventTopics;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStatus;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Select;
import org.springframework.util.StringUtils;

/** Answers from the indexes of timers and of event batches. */
record SqlEventTopics(SqlEventTopics.Mapper mapper) implements EventTopics {

    private static final String TIMER_FIRED = EventType.TIMER_FIRED.label();

    interface Mapper {
        String OF_TYPE = " FROM ${t}event_batches ${event_batches_by_type} WHERE type = #{type}";
        String FIRST = " ORDER BY ${type,} timer_kind LIMIT 1";

        @Select("SELECT id" + OF_TYPE + FIRST)
        Optional<Long> anyBatch(String type);

        @Select("SELECT timer_kind" + OF_TYPE + " AND timer_kind >= #{from}" + FIRST)
        Optional<String> firstKind(String type, String from);

        @Select("SELECT " + EventBatch.COLUMNS + OF_TYPE + " AND timer_kind >= #{kind}" + FIRST)
        Optional<EventBatch> anyOfKind(String type, String kind);

        @Select("SELECT COUNT(*) FROM ${t}deliveries ${by_key} WHERE feed_position = #{position}")
        int countDeliveries(long position);

        @Select("SELECT id FROM ${t}timers ${timers_by_state_and_id} WHERE state = #{state} AND id >= #{from}"
                + " ORDER BY ${state,} id LIMIT 1")
        Optional<String> firstTimer(TimerStatus state, String from);
    }

    @Override
    public boolean hasHappened(EventType type) {
        return mapper.anyBatch(type.label()).isPresent();
    }

    @Override
    public Stream<String> pendingTimerKinds() {
        return SkipScan.distinct(
                from -> mapper.firstTimer(TimerStatus.PENDING, from)
                        .map(path -> TimerId.ofPath(path).kind()),
                TimerId::pathAfterKind);
    }

    /** An exclamation mark sorts before every character of a kind. */
    @Override
    public Stream<String> firedTimerKinds() {
        return SkipScan.distinct(from -> mapper.firstKind(TIMER_FIRED, from), kind -> kind + "!");
    }

    @Override
    public boolean wasTaken(String timerKind) {
        return mapper.anyOfKind(TIMER_FIRED, timerKind)
                .filter(batch ->
                        StringUtils.hasLength(batch.receivers()) || mapper.countDeliveries(batch.firstPosition()) > 0)
                .isPresent();
    }
}
