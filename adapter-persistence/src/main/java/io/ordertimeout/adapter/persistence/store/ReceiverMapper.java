package io.ordertimeout.adapter.persistence.store;

import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The statements on the table {@code receivers}, which holds each one's cursor on the feed. */
interface ReceiverMapper {

    record Cursor(long position, @Nullable Long eventTime) {}

    @Insert(
            "INSERT INTO ${t}receivers (name, feed_position, seen_at) VALUES (#{name}, #{position}, #{now}) ${if_absent}")
    int insert(String name, long position, long now);

    @Update("UPDATE ${t}receivers SET seen_at = #{now} WHERE name = #{name}")
    void markSeen(String name, long now);

    @Select("SELECT name FROM ${t}receivers")
    List<String> names();

    @Select("SELECT feed_position FROM ${t}receivers WHERE name = #{name}")
    Optional<Long> position(String name);

    /** Empty while another instance holds it. */
    @Select("SELECT feed_position, event_time FROM ${t}receivers WHERE name = #{name} FOR UPDATE SKIP LOCKED")
    Optional<Cursor> tryLock(String name);

    @Update(
            "UPDATE ${t}receivers SET feed_position = #{position}, event_time = #{eventTime,jdbcType=BIGINT} WHERE name = #{name}")
    void move(String name, long position, @Nullable Long eventTime);

    @Delete("DELETE FROM ${t}receivers WHERE name = #{name}")
    void delete(String name);
}
