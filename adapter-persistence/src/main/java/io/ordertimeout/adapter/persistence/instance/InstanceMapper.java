package io.ordertimeout.adapter.persistence.instance;

import java.util.List;
import java.util.Set;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The statements on the table {@code instances}. */
interface InstanceMapper {

    record Beat(String id, long seenAt, boolean stopped) {}

    @Insert("INSERT INTO ${t}instances (id, seen_at, stopped) VALUES (#{id}, #{now}, TRUE) ${if_absent}")
    int insertStopped(String id, long now);

    @Update(
            "UPDATE ${t}instances SET seen_at = #{now}, stopped = #{stopped}, payment_check = #{role.paymentCheck,jdbcType=VARCHAR},"
                    + " unnamed_application = #{role.unnamedApplication,jdbcType=VARCHAR} WHERE id = #{id}")
    int update(String id, long now, boolean stopped, InstanceRole role);

    @Update("UPDATE ${t}instances SET feed_read_until = GREATEST(feed_read_until, #{until}) WHERE id = #{id}")
    int markFeedRead(String id, long until);

    @Select("SELECT COUNT(*) FROM ${t}instances WHERE feed_read_until > #{now}")
    int countFeedRead(long now);

    @Select("SELECT id, seen_at, stopped FROM ${t}instances")
    List<Beat> beats();

    @Select(
            "SELECT payment_check FROM ${t}instances WHERE seen_at > #{seenAfter} AND NOT stopped AND payment_check IS NOT NULL")
    Set<String> paymentChecks(long seenAfter);

    @Select("SELECT unnamed_application FROM ${t}instances WHERE unnamed_application <> #{application}")
    Set<String> otherUnnamedApplications(String application);

    @Select("SELECT id FROM ${t}instances WHERE seen_at < #{before} AND feed_read_until < #{before}")
    List<String> seenBefore(long before);

    @Delete("DELETE FROM ${t}instances WHERE id = #{id}")
    void delete(String id);

    @Select("SELECT COALESCE(MAX(seen_at), 0) FROM ${t}instances")
    long lastSeenAt();
}
