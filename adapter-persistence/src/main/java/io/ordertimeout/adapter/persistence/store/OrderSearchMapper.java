package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import io.ordertimeout.application.search.TimeRange;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** The statements of {@link SqlOrderSearch} that are no {@link KeysetQuery}. */
interface OrderSearchMapper {

    /** {@code refunded} is 1 or 0. */
    record Total(int refunded, @Nullable String currency, long count, BigDecimal amount) {}

    @Select("SELECT 0 AS list_at, id FROM ${t}orders ${by_key} WHERE id > #{after} ORDER BY id LIMIT #{limit}")
    List<KeysetCursor> idsAfter(String after, int limit);

    /** In this form, PostgreSQL cannot take the index by state for the key's. */
    @Lang(BulkParameters.class)
    @Select("SELECT id FROM ${t}orders ${by_key} WHERE id IN #{ids} AND (state IN #{states}) IS TRUE")
    List<String> inStates(List<String> ids, Set<RowState> states);

    @Select("""
            SELECT CASE WHEN refunded_at IS NULL THEN 0 ELSE 1 END AS refunded, currency, COUNT(*) AS orders,
                   COALESCE(SUM(amount), 0) AS total FROM ${t}orders ${orders_by_state}
            WHERE state = #{state} AND state_at >= #{range.from} AND state_at < #{range.to}
            GROUP BY refunded, currency ORDER BY refunded, currency""")
    List<Total> totals(RowState state, TimeRange range);

    /** An order that was placed overdue has its alarm at its placing, so the index alone cannot tell. */
    @Select("""
            SELECT COUNT(*) FROM ${t}orders ${orders_by_state} WHERE state = 'AWAITING_DEADLINE' AND state_at <= #{by}
            AND expires_at >= #{deadline.from} AND expires_at < #{deadline.to}""")
    long countDue(TimeRange deadline, long by);

    @Select(
            "SELECT COUNT(*) FROM ${t}reminded_orders ${reminded_orders_by_deadline} WHERE expires_at >= #{from} AND expires_at < #{to}")
    long countReminded(TimeRange range);
}
