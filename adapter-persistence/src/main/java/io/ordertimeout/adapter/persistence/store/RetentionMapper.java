package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Select;

/** The statements that only retention needs. */
interface RetentionMapper {

    record LockedRow(String id, RowState state, long stateAt) {}

    /** The position up to which every receiver that was seen lately has taken events. Empty if there is none. */
    @Select("SELECT MIN(feed_position) FROM ${t}receivers WHERE seen_at > #{seenAfter}")
    Optional<Long> takenByAll(long seenAfter);

    @Select("""
        SELECT feed_position FROM ${t}deliveries ${by_key}
        WHERE feed_position BETWEEN #{first} AND #{last} AND status NOT IN ('DELIVERED', 'DISCARDED')
            AND receiver IN (SELECT name FROM ${t}receivers WHERE seen_at > #{seenAfter})""")
    List<Long> undelivered(long first, long last, long seenAfter);

    @Lang(BulkParameters.class)
    @Delete("${delete_from} ${t}deliveries d ${by_key} WHERE feed_position IN #{positions}")
    void deleteDeliveries(List<Long> positions);

    @Lang(BulkParameters.class)
    @Select("SELECT id, state, state_at FROM ${t}${table} ${by_key} WHERE id IN #{ids} FOR UPDATE SKIP LOCKED")
    List<LockedRow> tryLock(String table, List<String> ids);

    @Lang(BulkParameters.class)
    @Delete("${delete_from} ${t}${table} d ${by_key} WHERE id IN #{ids}")
    void delete(String table, List<String> ids);
}
