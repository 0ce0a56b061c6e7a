package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.value.Money;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The statements on the tables {@code orders} and {@code order_terms}. */
interface OrderMapper {

    String SELECT_BY_IDS = "SELECT " + OrderRow.COLUMNS + " FROM ${t}orders ${by_key} WHERE id IN #{ids}";

    String INSERT =
            "INSERT INTO ${t}orders (id, state, state_at, created_at, expires_at, remind_before, amount, currency) VALUES #{rows} ";
    /** An order ends once, and {@code endBatch} is 0 in every other update. */
    String UPDATE_STATE = """
            UPDATE ${t}orders ${by_key}
            SET state = #{to.state}, state_at = #{to.stateAt}, version = version + #{to.versionStep},
                cancel_reason = #{to.cancelReason}, fired_by = #{to.firedBy}, end_batch = end_batch + #{to.endBatch}
            """;

    String UPDATE = UPDATE_STATE + """
            , check_attempts = #{to.checkAttempts}, first_failed_at = #{to.firstFailedAt}, check_leased = #{to.checkLeased},
              amount = COALESCE(#{to.price.amount}, amount), currency = COALESCE(#{to.price.currency}, currency),
            expires_at = COALESCE(#{to.expiresAt}, expires_at),
            refunded_payments = COALESCE(#{to.refundedPayments}, refunded_payments),
              payment_metadata = COALESCE(#{to.ending.paymentMetadata}, payment_metadata),
              paid_amount = COALESCE(#{to.ending.paid.amount}, paid_amount), paid_currency = COALESCE(#{to.ending.paid.currency}, paid_currency),
              note = COALESCE(#{to.ending.note}, note), refunded_at = COALESCE(#{to.ending.refundedAt}, refunded_at)
            """;

    /** The columns that a new order sets. The others keep their defaults. */
    record NewRow(
            String id,
            RowState state,
            long stateAt,
            long createdAt,
            long expiresAt,
            @Nullable String remindBefore,
            Money price) {
        static NewRow of(PlacedOrder placed) {
            OrderRow row = OrderRow.of(placed.order());
            return new NewRow(
                    row.id(),
                    row.state(),
                    row.stateAt(),
                    row.createdAt(),
                    row.expiresAt(),
                    row.remindBefore(),
                    row.price());
        }
    }

    @Lang(BulkParameters.class)
    @Insert(INSERT + "${if_absent}")
    int insertIfAbsent(List<NewRow> rows);

    @Lang(BulkParameters.class)
    @Insert(INSERT + "${lock_row_with_key}")
    int insertOrLock(List<NewRow> rows);

    @Lang(BulkParameters.class)
    @Select(SELECT_BY_IDS + " ${locking}")
    List<OrderRow> find(List<String> ids, String locking);

    @Lang(BulkParameters.class)
    @Insert("INSERT INTO ${t}order_terms (" + TermsRow.COLUMNS + ") VALUES #{rows}")
    void insertTerms(List<TermsRow> rows);

    @Lang(BulkParameters.class)
    @Select("SELECT " + TermsRow.COLUMNS + " FROM ${t}order_terms ${by_key} WHERE id IN #{ids} ${locking}")
    List<TermsRow> findTerms(List<String> ids, String locking);

    /** Those whose ending is still in the feed. */
    @Lang(BulkParameters.class)
    @Select(
            "SELECT o.id FROM ${t}orders o ${by_key} JOIN ${t}event_batches b ON b.id = o.end_batch AND b.created_at = o.state_at WHERE o.id IN #{ids}")
    List<String> withEndings(List<String> ids);

    @Lang(BulkParameters.class)
    @Update(UPDATE + "WHERE id IN #{ids}")
    void update(OrderUpdate to, List<String> ids);

    /** The same where only the state changes, as at a timeout. The columns that it leaves out would each cost a burst time. */
    @Lang(BulkParameters.class)
    @Update(UPDATE_STATE + "WHERE id IN #{ids}")
    void updateState(OrderUpdate to, List<String> ids);

    /** The same for orders that are paid, each with a payment id of its own. */
    @Update("<script>" + UPDATE + """
        , payment_id = CASE id
            <foreach collection="payments" index="id" item="payment">WHEN #{id} THEN #{payment} </foreach> END
        WHERE id IN <foreach collection="payments" index="id" open="(" separator="," close=")">#{id}</foreach>
        </script>""")
    void updatePaid(OrderUpdate to, Map<String, String> payments);
}
