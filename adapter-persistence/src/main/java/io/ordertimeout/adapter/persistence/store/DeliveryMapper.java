package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import io.ordertimeout.application.delivery.DeliveryStatus;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Select;

/** The statements on the table {@code deliveries}. */
interface DeliveryMapper {
    String SELECT = "SELECT " + DeliveryRow.COLUMNS + " FROM ${t}deliveries ";

    @Lang(BulkParameters.class)
    @Insert("INSERT INTO ${t}deliveries (" + DeliveryRow.COLUMNS + ") VALUES #{rows}")
    void insert(List<DeliveryRow> rows);

    /** The rows of all receivers that begin at these positions. A range has the position of its first event. */
    @Select(SELECT + "${by_key} WHERE feed_position BETWEEN #{first} AND #{last}")
    List<DeliveryRow> between(long first, long last);

    @Lang(BulkParameters.class)
    @Select(SELECT + "${by_key} WHERE receiver = #{receiver} AND feed_position IN #{positions}")
    List<DeliveryRow> at(String receiver, List<Long> positions);

    @Select(
            "SELECT feed_position FROM ${t}deliveries ${deliveries_by_status} WHERE status = #{status} AND receiver = #{receiver} LIMIT #{limit}")
    List<Long> some(DeliveryStatus status, String receiver, int limit);

    @Lang(BulkParameters.class)
    @Delete("${delete_from} ${t}deliveries d ${by_key} WHERE receiver = #{receiver} AND feed_position IN #{positions}")
    void delete(String receiver, List<Long> positions);

    @Lang(BulkParameters.class)
    @Delete("${delete_from} ${t}deliveries d ${by_key} WHERE feed_position IN #{positions}")
    void deleteAll(List<Long> positions);
}
