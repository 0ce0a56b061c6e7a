package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.EventFilter;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.springframework.util.StringUtils;

/** The statements on the tables {@code subscriptions} and {@code subscriptions_version}. */
interface SubscriptionMapper {
    String WITH_INSTANCES = " FROM ${t}subscriptions s LEFT JOIN ${t}instances i ON i.id = s.instance_id ";

    /** {@code running} is 1 or 0. */
    record Row(
            String receiver,
            String code,
            long generation,
            String eventTypes,
            String timerKinds,
            int longestList,
            int running) {
        /** Passes over a type that only a later release knows, since one may be rolling out beside this. */
        EventFilter filter() {
            Set<String> labels = StringUtils.commaDelimitedListToSet(eventTypes);
            return new EventFilter(
                    Stream.of(EventType.values())
                            .filter(type -> labels.contains(type.label()))
                            .collect(Collectors.toSet()),
                    StringUtils.commaDelimitedListToSet(timerKinds));
        }
    }

    @Select("SELECT s.receiver, r.code, s.generation, s.event_types, s.timer_kinds, s.longest_list,"
            + " CASE WHEN NOT i.stopped AND (s.instance_id = #{self} OR i.seen_at > #{seenAfter}) THEN 1 ELSE 0 END AS running"
            + WITH_INSTANCES + "JOIN ${t}receivers r ON r.name = s.receiver")
    List<Row> all(String self, long seenAfter);

    @Select("SELECT COALESCE(MAX(generation), 0) FROM ${t}subscriptions WHERE receiver = #{receiver}")
    long newestGeneration(String receiver);

    @Insert("""
            INSERT INTO ${t}subscriptions (receiver, instance_id, generation, event_types, timer_kinds, longest_list)
            VALUES (#{receiver}, #{instance}, #{generation}, #{eventTypes}, #{timerKinds}, #{longestList})""")
    void insert(
            String receiver, String instance, long generation, String eventTypes, String timerKinds, int longestList);

    /** An instance that is merely silent is not among them, since it may come back. */
    @Select("SELECT s.instance_id" + WITH_INSTANCES + "WHERE s.receiver = #{receiver} AND (i.id IS NULL OR i.stopped)")
    List<String> stoppedInstances(String receiver);

    @Delete("DELETE FROM ${t}subscriptions WHERE receiver = #{receiver} AND instance_id = #{instance}")
    void delete(String receiver, String instance);

    @Update("UPDATE ${t}subscriptions_version SET version = #{version} WHERE id = 1")
    int setVersion(long version);
}
