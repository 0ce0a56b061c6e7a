package io.ordertimeout.adapter.persistence.store;

import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;

/** The statements on the table {@code subscriptions}. */
interface SubscriptionMapper {

    String FROM = " FROM ${t}subscriptions s LEFT JOIN ${t}instances i ON i.id = s.instance_id WHERE ";
    String IS_RUNNING = "(NOT i.stopped AND (s.instance_id = #{self} OR i.seen_at > #{seenAfter}))";
    String NEWEST = "SELECT COALESCE(MAX(generation), 0) FROM ${t}subscriptions WHERE receiver = #{receiver}";

    @Select(NEWEST)
    long newestGeneration(String receiver);

    @Insert("""
        INSERT INTO ${t}subscriptions (receiver, instance_id, generation, event_types, timer_kinds)
        VALUES (#{receiver}, #{instance}, #{generation}, #{row.eventTypes}, #{row.timerKinds})""")
    void insert(String receiver, String instance, long generation, SubscriptionRow row);

    /** Those of the running instances, and of the one that started last. */
    @Select("SELECT s.event_types, s.timer_kinds" + FROM + "s.receiver = #{receiver} AND (" + IS_RUNNING
            + " OR s.generation = (" + NEWEST + "))")
    List<SubscriptionRow> inForce(String receiver, String self, long seenAfter);

    @Select("SELECT DISTINCT s.receiver" + FROM + IS_RUNNING)
    List<String> activeReceivers(String self, long seenAfter);

    /** An instance that is merely silent is not among them, since it may come back. */
    @Select("SELECT s.instance_id" + FROM + "s.receiver = #{receiver} AND (i.id IS NULL OR i.stopped)")
    List<String> stoppedInstances(String receiver);

    @Delete("DELETE FROM ${t}subscriptions WHERE receiver = #{receiver} AND instance_id = #{instance}")
    void delete(String receiver, String instance);
}
