package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The statements on the table {@code receivers}. */
interface ReceiverMapper {
    /** A receiver.
     *
     * @param feedPosition its cursor in an earlier format, or {@link #NO_CURSOR} once the events after that are in the outbox */
    record Row(String name, String code, long feedPosition, long seenAt) {}

    long NO_CURSOR = -1;

    @Insert("INSERT INTO ${t}receivers (name, code, feed_position, seen_at) VALUES (#{name}, #{code}, " + NO_CURSOR
            + ", #{now}) ${if_absent}")
    int insert(String name, String code, long now);

    @Select("SELECT name, code, feed_position, seen_at FROM ${t}receivers")
    List<Row> all();

    @Lang(BulkParameters.class)
    @Select("SELECT name FROM ${t}receivers ${by_key} WHERE name IN #{names} FOR UPDATE SKIP LOCKED")
    List<String> tryLock(List<String> names);

    @Lang(BulkParameters.class)
    @Update("UPDATE ${t}receivers ${by_key} SET seen_at = #{now} WHERE name IN #{names}")
    void markSeen(long now, List<String> names);

    @Update("UPDATE ${t}receivers SET feed_position = #{to} WHERE name = #{name} AND feed_position = #{from}")
    int moveCursor(String name, long from, long to);

    @Delete("DELETE FROM ${t}receivers WHERE name = #{name}")
    void delete(String name);
}
