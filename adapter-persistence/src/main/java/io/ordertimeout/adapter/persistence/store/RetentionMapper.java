package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Select;

/** The statements that only retention needs. */
interface RetentionMapper {

    record LockedRow(String id, RowState state, long stateAt) {}

    @Lang(BulkParameters.class)
    @Select(
            "SELECT o.id FROM ${t}orders o ${by_key} JOIN ${t}event_batches b ON b.id = o.end_batch AND b.created_at = o.state_at WHERE o.id IN #{ids}")
    List<String> ordersWithEndings(List<String> ids);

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
