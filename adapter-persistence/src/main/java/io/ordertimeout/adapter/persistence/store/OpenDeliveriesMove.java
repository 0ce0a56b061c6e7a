package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.MaintenanceConnection;
import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.application.delivery.DeliveryStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.session.SqlSession;
import org.jspecify.annotations.Nullable;

/** For the upgrade from format 2: moves the deliveries that are open or dead to the outbox. It can be repeated after a crash. */
public record OpenDeliveriesMove(Database database, MaintenanceConnection connection) {
    record OldRow(
            long feedPosition,
            String receiver,
            int eventCount,
            int attempts,
            @Nullable Long dueAt,
            @Nullable String lastError) {}

    interface Mapper {
        @Select("""
                SELECT feed_position, receiver, event_count, attempts, due_at, last_error FROM ${t}deliveries ${deliveries_by_status}
                WHERE status = #{status} AND receiver = #{receiver} AND feed_position > #{after} ORDER BY ${status,} ${receiver,} feed_position LIMIT #{limit}""")
        List<OldRow> after(DeliveryStatus status, String receiver, long after, int limit);
    }

    public void run() {
        OutboxMapper.addTo(database);
        database.addMappers(Mapper.class, EventBatchMapper.class);
        for (ReceiverMapper.Row receiver : connection.inTransaction(
                session -> session.getMapper(ReceiverMapper.class).all())) {
            for (DeliveryStatus status :
                    List.of(DeliveryStatus.PENDING, DeliveryStatus.RETRYING, DeliveryStatus.DEAD)) {
                for (long position = 0; position != Long.MAX_VALUE; ) {
                    long after = position;
                    position = connection.inTransaction(session -> moveSome(session, status, receiver.name(), after));
                }
            }
        }
    }

    /** Returns the last position that it has moved, or the largest number if there was none. */
    private long moveSome(SqlSession session, DeliveryStatus status, String receiver, long after) {
        List<OldRow> old = session.getMapper(Mapper.class).after(status, receiver, after, Chunks.MAX_SIZE);
        NavigableMap<Long, EventBatch> byLastPosition = new TreeMap<>();
        List<StoredOutboxRow> rows = new ArrayList<>();
        for (OldRow row : old) {
            if (byLastPosition.ceilingKey(row.feedPosition()) == null) {
                session.getMapper(EventBatchMapper.class)
                        .after(row.feedPosition() - 1, 50)
                        .forEach(batch -> byLastPosition.put(batch.lastPosition(), batch));
            }
            Map.Entry<Long, EventBatch> batch = byLastPosition.ceilingEntry(row.feedPosition());
            // Without its event, as after a backup that took the tables at different moments, there is nothing to
            // deliver.
            if (batch != null && batch.getValue().firstPosition() <= row.feedPosition()) {
                rows.add(new StoredOutboxRow(
                        receiver,
                        batch.getValue().keyAt(row.feedPosition()),
                        row.eventCount(),
                        StoredOutboxRow.newVersion(),
                        status == DeliveryStatus.DEAD
                                ? StoredOutboxRow.DEAD
                                : Objects.requireNonNullElse(row.dueAt(), 0L),
                        status,
                        row.attempts(),
                        0,
                        true,
                        row.lastError()));
            }
        }
        Chunks.of(rows, Chunks.MAX_SIZE).forEach(session.getMapper(OutboxMapper.class)::insert);
        database.chunks(old.stream().map(OldRow::feedPosition).toList())
                .forEach(positions -> session.getMapper(DeliveryMapper.class).delete(receiver, positions));
        return old.isEmpty() ? Long.MAX_VALUE : old.get(old.size() - 1).feedPosition();
    }
}
