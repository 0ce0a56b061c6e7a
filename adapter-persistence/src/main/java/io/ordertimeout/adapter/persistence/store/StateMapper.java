package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The statements that are alike for orders and timers. */
interface StateMapper {

    String OF_STATE = " FROM ${indexed} WHERE state = #{state}";
    String IN_INDEX_ORDER = " ORDER BY ${state,} state_at, id LIMIT ";
    String OF_ORDERS = "(SELECT state_at FROM ${t}orders ${orders_by_state} WHERE state = ";
    String OF_TIMERS = "(SELECT state_at FROM ${t}timers ${timers_by_state} WHERE state = ";
    String FIRST = IN_INDEX_ORDER + "1) AS ";

    record Soonest(
            @Nullable Long deadline,
            @Nullable Long reminder,
            @Nullable Long paymentCheck,
            @Nullable Long paymentRecheck,
            @Nullable Long timer) {}

    record LockedRow(String id, RowState state, long stateAt) {}

    @Select("SELECT COUNT(*) FROM (SELECT 1 AS one" + OF_STATE + " AND state_at <= #{until} LIMIT #{limit}) counted")
    long countUpTo(String indexed, RowState state, long until, int limit);

    @Select("SELECT COUNT(*)" + OF_STATE + " AND state_at <= #{until}")
    long count(String indexed, RowState state, long until);

    @Select("SELECT " + OF_ORDERS + "'AWAITING_DEADLINE' AND state_at >= #{DEADLINE}" + FIRST + "deadline, " + OF_ORDERS
            + "'AWAITING_REMINDER' AND state_at >= #{REMINDER}"
            + FIRST + "reminder, " + OF_ORDERS + "'AWAITING_CHECK' AND state_at >= #{PAYMENT_CHECK}" + FIRST
            + "payment_check, " + OF_ORDERS
            + "'AWAITING_RECHECK' AND state_at >= #{PAYMENT_RECHECK}" + FIRST + "payment_recheck, " + OF_TIMERS
            + "'PENDING' AND state_at >= #{TIMER}" + FIRST + "timer")
    Soonest soonest(Map<String, Long> fromByKind);

    /** Since when an order has waited for its payment check, judged by those that are next in line. */
    @Select("""
        SELECT MIN(since) FROM (
            SELECT GREATEST(expires_at, created_at) AS since FROM ${t}orders ${orders_by_state}
            WHERE state = #{state} ORDER BY ${state,} state_at, id LIMIT 1000) checked""")
    Optional<Long> oldestAwaitingCheck(RowState state);

    @Select(
            "SELECT COUNT(first_failed_at) FROM (SELECT first_failed_at FROM ${t}orders ${orders_by_state} WHERE state = 'AWAITING_RECHECK'"
                    + IN_INDEX_ORDER + "1000) asked")
    int unansweredChecks();

    @Lang(BulkParameters.class)
    @Update(
            "UPDATE ${t}${table} ${by_key} SET state_at = #{until} WHERE id = #{id} AND state IN #{openStates} AND state_at < #{until}")
    int postpone(String table, Set<RowState> openStates, String id, long until);

    @Insert(
            "INSERT INTO ${t}${table} (id, state, state_at, ${columns}) VALUES (#{id}, 'CANCELLED', -1, ${zeros}) ${lock_row_with_key}")
    void lockOrInsertPlaceholder(String table, String columns, String zeros, String id);

    @Delete("DELETE FROM ${t}${table} WHERE id = #{id} AND state_at = -1")
    int deletePlaceholder(String table, String id);

    @Lang(BulkParameters.class)
    @Select("SELECT id, state, state_at FROM ${t}${table} ${by_key} WHERE id IN #{ids} FOR UPDATE SKIP LOCKED")
    List<LockedRow> tryLock(String table, List<String> ids);

    @Lang(BulkParameters.class)
    @Delete("${delete_from} ${t}${table} d ${by_key} WHERE id IN #{ids}")
    void delete(String table, List<String> ids);
}
