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

    String SELECT_HEADERS = "SELECT " + EventHeader.COLUMNS + " FROM ${t}events ";
    String OF_BATCHES = "${by_key} WHERE batch_id IN #{batchIds}";
    String OF_PART = "${by_key} WHERE batch_id = #{batchId} AND seq BETWEEN #{first} AND #{last}";

    /** Picks out the events that belong to an order which still exists. */
    String OF_AN_ORDER = "type <> 'timer.fired' AND NOT detached";

    /** Consecutive events of one batch, by their sequence numbers. */
    record Part(long batchId, int first, int last) {}

    @Lang(BulkParameters.class)
    @Insert("INSERT INTO ${t}events (" + EventRow.COLUMNS + ") VALUES #{rows}")
    void insert(List<EventRow> rows);

    @Lang(BulkParameters.class)
    @Insert("INSERT INTO ${t}events (" + EventHeader.COLUMNS + ") VALUES #{rows}")
    void insertWithoutSnapshots(List<EventHeader> rows);

    @Lang(BulkParameters.class)
    @Select(SELECT + OF_BATCHES)
    List<EventRow> ofBatches(List<Long> batchIds);

    @Select(SELECT + OF_PART)
    List<EventRow> partOfBatch(Part part);

    @Lang(BulkParameters.class)
    @Select(SELECT_HEADERS + OF_BATCHES)
    List<EventHeader> headersOfBatches(List<Long> batchIds);

    @Select(SELECT_HEADERS + OF_PART)
    List<EventHeader> headersOfPart(Part part);

    @Select("SELECT id FROM ${t}events ${by_key} WHERE batch_id = #{batchId} AND seq = #{seq}")
    Optional<String> idOf(long batchId, int seq);

    @Select(SELECT + "${events_by_subject} WHERE subject = #{orderId} AND " + OF_AN_ORDER + " ORDER BY batch_id, seq")
    List<EventRow> ofOrder(String orderId);

    @Lang(BulkParameters.class)
    @Select("SELECT DISTINCT subject FROM ${t}events ${events_by_subject} WHERE subject IN #{orderIds} AND "
            + OF_AN_ORDER)
    List<String> ordersWithEvents(List<String> orderIds);

    @Lang(BulkParameters.class)
    @Delete("${delete_from} ${t}events d ${by_key} WHERE batch_id IN #{batchIds}")
    void deleteBatches(List<Long> batchIds);
}
