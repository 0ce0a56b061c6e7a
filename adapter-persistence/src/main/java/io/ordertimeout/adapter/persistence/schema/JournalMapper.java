package io.ordertimeout.adapter.persistence.schema;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import io.ordertimeout.domain.value.Money;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** The statements that turn the journal into events. */
interface JournalMapper {

    /** A row of the journal: all events of one commit. */
    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
    record Entry(long id, long lastPosition, int eventCount, long createdAt, long nonce, byte[] body) {}

    record EntrySize(long id, int eventCount) {}

    record OrderPrice(String id, long createdAt, Money price) {}

    record SparedTerms(
            Money price,
            @Nullable String customerId,
            @Nullable String metadata) {}

    record NewBatch(
            long id,
            long lastPosition,
            String type,
            @Nullable String timerKind,
            int eventCount,
            long createdAt) {}

    @Select("SELECT id, event_count FROM ${t}format1_journal WHERE id > #{after} ORDER BY id LIMIT #{limit}")
    List<EntrySize> sizesAfter(long after, int limit);

    @Select("""
        SELECT id, last_position, event_count, created_at, nonce, body FROM ${t}format1_journal
        WHERE id > #{after} AND id <= #{through} ORDER BY id""")
    List<Entry> entries(long after, long through);

    @Lang(BulkParameters.class)
    @Select("SELECT id, created_at, amount, currency FROM ${t}orders WHERE id IN #{ids}")
    List<OrderPrice> prices(List<String> ids);

    /** The copy of an order's terms that retention made before it deleted the order. */
    @Select(
            "SELECT amount, currency, customer_id, metadata FROM ${t}format1_spared_terms WHERE entry = #{entry} AND id = #{orderId}")
    Optional<SparedTerms> sparedTerms(long entry, String orderId);

    @Lang(BulkParameters.class)
    @Insert(
            "INSERT INTO ${t}event_batches (id, last_position, type, timer_kind, event_count, created_at) VALUES #{batches}")
    void insertBatches(List<NewBatch> batches);
}
