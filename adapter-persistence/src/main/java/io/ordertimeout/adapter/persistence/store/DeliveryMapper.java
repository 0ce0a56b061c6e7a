package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryStatus;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The statements on the table {@code deliveries}. */
interface DeliveryMapper {

    String SELECT = "SELECT " + DeliveryRow.COLUMNS + " FROM ${t}deliveries ";
    String OF_STATUS = "${deliveries_by_status} WHERE status = #{status}";

    String BY_KEYS = " WHERE receiver = #{receiver} AND feed_position IN #{positions}";

    /** Written so that PostgreSQL uses the primary key, and not the index by status. */
    String NOT_DELIVERED = " AND (status = 'DELIVERED') IS NOT TRUE";

    String REPLAY = "UPDATE ${t}deliveries ${by_key}"
            + " SET status = 'RETRYING', attempts = 0, replays = replays + 1, due_at = #{now}" + BY_KEYS;

    /** The values that saving sets. Deliveries with equal outcomes share one statement. */
    record Outcome(
            String receiver,
            int eventCount,
            DeliveryStatus status,
            int attempts,
            int replays,
            @Nullable Long dueAt,
            @Nullable String lastError) {

        static Outcome of(Delivery delivery) {
            DeliveryRow row = DeliveryRow.of(delivery);
            return new Outcome(
                    row.receiver(),
                    row.eventCount(),
                    row.status(),
                    row.attempts(),
                    row.replays(),
                    row.dueAt(),
                    row.lastError());
        }
    }

    @Lang(BulkParameters.class)
    @Insert("INSERT INTO ${t}deliveries (" + DeliveryRow.COLUMNS + ") VALUES #{rows}")
    void insert(List<DeliveryRow> rows);

    /** The lower bound keeps H2 from scanning the rows whose {@code due_at} is NULL. */
    @Select("""
        SELECT feed_position FROM ${t}deliveries ${deliveries_by_due_at}
        WHERE receiver = #{receiver} AND due_at BETWEEN 0 AND #{now} AND feed_position > #{after}
            ORDER BY ${receiver,} due_at LIMIT #{limit}""")
    List<Long> due(String receiver, long after, long now, int limit);

    @Lang(BulkParameters.class)
    @Select(SELECT + "${by_key}" + BY_KEYS + " FOR UPDATE SKIP LOCKED")
    List<DeliveryRow> tryLock(String receiver, List<Long> positions);

    @Lang(BulkParameters.class)
    @Update("UPDATE ${t}deliveries ${by_key} SET due_at = #{end}" + BY_KEYS)
    void lease(long end, String receiver, List<Long> positions);

    /** A late outcome, as from an instance that was frozen, undoes no success, no replay and no later attempt. Nor does it reach another event, to which a restore has given the position. */
    @Lang(BulkParameters.class)
    @Update("""
        UPDATE ${t}deliveries ${by_key}
        SET status = #{to.status}, attempts = #{to.attempts}, due_at = #{to.dueAt}, last_error = #{to.lastError}
        WHERE receiver = #{to.receiver} AND feed_position IN #{positions}
            AND event_id IN #{eventIds} AND event_count = #{to.eventCount}
            AND (#{to.status} = 'DELIVERED' OR (replays = #{to.replays} AND attempts <= #{to.attempts}))""" + NOT_DELIVERED)
    void update(Outcome to, List<Long> positions, List<String> eventIds);

    /** A row with another count is not the delivery that the caller holds: it was split since, or taken anew after a restore. */
    @Lang(BulkParameters.class)
    @Update("UPDATE ${t}deliveries ${by_key} SET status = 'DELIVERED', attempts = attempts + 1, due_at = NULL" + BY_KEYS
            + " AND event_id IN #{eventIds} AND event_count = #{eventCount}" + NOT_DELIVERED)
    int markDone(String receiver, List<Long> positions, List<String> eventIds, int eventCount);

    @Select("SELECT status FROM ${t}deliveries WHERE feed_position = #{position} AND receiver = #{receiver}")
    Optional<DeliveryStatus> statusOf(String receiver, long position);

    @Lang(BulkParameters.class)
    @Update(REPLAY)
    void replay(long now, String receiver, List<Long> positions);

    @Lang(BulkParameters.class)
    @Update(REPLAY + " AND status IN #{statuses}")
    int replayFailed(long now, String receiver, List<Long> positions, List<DeliveryStatus> statuses);

    /** The event's own deliveries, and the ranges that include it. */
    @Select(SELECT + "${by_key} WHERE feed_position BETWEEN #{position} - " + Delivery.LONGEST_RANGE
            + " AND #{position} AND feed_position + event_count > #{position}")
    List<DeliveryRow> ofEvent(long position);

    @Lang(BulkParameters.class)
    @Select(SELECT + "${by_key}" + BY_KEYS)
    List<DeliveryRow> existing(String receiver, List<Long> positions);

    @Select(SELECT + OF_STATUS + " AND receiver = #{receiver} AND feed_position > #{position}"
            + " ORDER BY ${status,} ${receiver,} feed_position LIMIT #{limit}")
    List<DeliveryRow> ofReceiverAfter(DeliveryStatus status, String receiver, long position, int limit);

    @Select(SELECT + OF_STATUS
            + " AND receiver > #{receiver} ORDER BY ${status,} receiver, feed_position LIMIT #{limit}")
    List<DeliveryRow> ofLaterReceivers(DeliveryStatus status, String receiver, int limit);

    @Select("SELECT COUNT(*) FROM (SELECT 1 AS one FROM ${t}deliveries " + OF_STATUS
            + " AND receiver = #{receiver} LIMIT #{limit}) counted")
    long countUpTo(DeliveryStatus status, String receiver, int limit);

    /** For pending deliveries, which may be ranges. It reads each row, where the count reads only the index. */
    @Select("SELECT COALESCE(SUM(event_count), 0) FROM (SELECT event_count FROM ${t}deliveries " + OF_STATUS
            + " AND receiver = #{receiver} LIMIT #{limit}) counted")
    long countEventsUpTo(DeliveryStatus status, String receiver, int limit);

    @Update(
            "UPDATE ${t}deliveries SET status = 'DISCARDED' WHERE feed_position = #{position} AND receiver = #{receiver} AND status = 'DEAD'")
    int discardDead(long position, String receiver);

    @Lang(BulkParameters.class)
    @Delete("${delete_from} ${t}deliveries d ${by_key}" + BY_KEYS)
    void delete(String receiver, List<Long> positions);

    @Delete("DELETE FROM ${t}deliveries WHERE feed_position > #{position} AND receiver = #{receiver}")
    void deleteAfter(String receiver, long position);
}
