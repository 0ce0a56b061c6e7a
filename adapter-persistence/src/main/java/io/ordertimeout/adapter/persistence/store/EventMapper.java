package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Select;

/** The statements on the table {@code events}. */
public interface EventMapper {
    String SELECT = "SELECT " + EventRow.COLUMNS + " FROM ${t}events ";

    /** Picks out the events that belong to an order which still exists. */
    String OF_AN_ORDER = "type <> 'timer.fired' AND NOT detached";

    /** With a payload of 8 KiB in each row, this many still fit in a packet. */
    int ROWS_PER_INSERT = 180;

    @Lang(BulkParameters.class)
    @Insert("INSERT INTO ${t}events (" + EventRow.COLUMNS + ") VALUES #{rows}")
    void insert(List<EventRow> rows);

    @Lang(BulkParameters.class)
    @Select(SELECT + "${by_key} WHERE batch_id IN #{batchIds}")
    List<EventRow> ofBatches(List<Long> batchIds);

    @Select(SELECT + "${by_key} WHERE batch_id = #{batchId} AND seq BETWEEN #{first} AND #{last}")
    List<EventRow> partOfBatch(long batchId, int first, int last);

    @Select("SELECT id FROM ${t}events ${by_key} WHERE batch_id = #{batchId} AND seq = #{seq}")
    Optional<String> idOf(long batchId, int seq);

    @Select(SELECT + "${events_by_subject} WHERE subject = #{orderId} AND " + OF_AN_ORDER + " ORDER BY batch_id, seq")
    List<EventRow> ofOrder(String orderId);

    @Select(
            SELECT
                    + "${events_by_subject} WHERE subject = #{path} AND type = 'timer.fired' ORDER BY batch_id DESC LIMIT #{limit}")
    List<EventRow> ofTimer(String path, int limit);

    @Lang(BulkParameters.class)
    @Select("SELECT DISTINCT subject FROM ${t}events ${events_by_subject} WHERE subject IN #{orderIds} AND "
            + OF_AN_ORDER)
    List<String> ordersWithEvents(List<String> orderIds);

    @Lang(BulkParameters.class)
    @Delete("${delete_from} ${t}events d ${by_key} WHERE batch_id IN #{batchIds}")
    void deleteBatches(List<Long> batchIds);
}
