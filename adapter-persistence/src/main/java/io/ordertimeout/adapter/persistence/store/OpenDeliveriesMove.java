package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.MaintenanceConnection;
import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.OutboxRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** For the upgrade from format 2: moves the deliveries that are open or dead to the outbox. It can be repeated after a crash. */
public final class OpenDeliveriesMove {
    record OldRow(
            long feedPosition,
            String receiver,
            int eventCount,
            int attempts,
            Instant dueAt,
            @Nullable String lastError) {}

    interface Mapper {
        @Select("""
                SELECT feed_position, receiver, event_count, attempts, due_at, last_error FROM ${t}deliveries ${deliveries_by_status}
                WHERE status = #{status} AND receiver = #{receiver} AND feed_position > #{after} ORDER BY ${status,} ${receiver,} feed_position LIMIT #{limit}""")
        List<OldRow> after(DeliveryStatus status, String receiver, long after, int limit);
    }

    private final Tables tables;
    private final Mapper mapper;

    public OpenDeliveriesMove(Database database) {
        this.tables = new Tables(database);
        this.mapper = database.mapper(Mapper.class);
    }

    public void run(MaintenanceConnection connection) {
        for (ReceiverMapper.Row receiver : connection.withMappers(tables.receivers()::all)) {
            for (DeliveryStatus status :
                    List.of(DeliveryStatus.PENDING, DeliveryStatus.RETRYING, DeliveryStatus.DEAD)) {
                for (long position = 0; position != Long.MAX_VALUE; ) {
                    long after = position;
                    position = connection.inTransaction(() -> moveSome(status, receiver.name(), after));
                }
            }
        }
    }

    /** Returns the last position that it has moved, or the largest number if there was none. */
    private long moveSome(DeliveryStatus status, String receiver, long after) {
        List<OldRow> old = mapper.after(status, receiver, after, Chunks.MAX_SIZE);
        NavigableMap<Long, EventBatch> byLastPosition = new TreeMap<>();
        List<OutboxRow> rows = new ArrayList<>();
        for (OldRow row : old) {
            if (byLastPosition.ceilingKey(row.feedPosition()) == null) {
                tables.batches()
                        .after(row.feedPosition() - 1, 50)
                        .forEach(batch -> byLastPosition.put(batch.lastPosition(), batch));
            }
            Map.Entry<Long, EventBatch> batch = byLastPosition.ceilingEntry(row.feedPosition());
            // Without its event, as after a backup that took the tables at different moments, there is nothing to
            // deliver.
            if (batch != null && batch.getValue().firstPosition() <= row.feedPosition()) {
                rows.add(new OutboxRow(
                        receiver,
                        batch.getValue().keyAt(row.feedPosition()),
                        row.eventCount(),
                        OutboxRow.newVersion(),
                        status,
                        row.attempts(),
                        0,
                        status == DeliveryStatus.DEAD ? OutboxRow.NEVER : row.dueAt(),
                        row.lastError(),
                        true));
            }
        }
        tables.outbox().insert(rows);
        tables.deliveries()
                .delete(receiver, old.stream().map(OldRow::feedPosition).toList());
        return old.isEmpty() ? Long.MAX_VALUE : old.get(old.size() - 1).feedPosition();
    }
}
