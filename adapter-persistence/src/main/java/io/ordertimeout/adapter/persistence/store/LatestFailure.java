package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.application.delivery.DeliveryStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Select;

/** Finds why a receiver fails now. A row keeps no time of failure, so the newest event's counts as the latest. */
record LatestFailure(Database database) {
    private static final int ROWS_READ = 100;

    interface Mapper {
        @Select(DeliveryMapper.SELECT + DeliveryMapper.OF_STATUS
                + " AND receiver = #{receiver} ORDER BY ${fixed} feed_position DESC LIMIT #{limit}")
        List<DeliveryRow> newest(DeliveryStatus status, String receiver, String fixed, int limit);
    }

    Optional<String> errorOf(String receiver) {
        String fixed = database.dialect().ordersByWholeIndex() ? "status DESC, receiver DESC," : "";
        return database.read(session -> {
            List<DeliveryRow> newest =
                    session.getMapper(Mapper.class).newest(DeliveryStatus.RETRYING, receiver, fixed, ROWS_READ);
            Optional<String> error = latestAmong(newest);
            // After a long replay, the oldest may have failed again while the newest still await their turn.
            return error.isPresent() || newest.size() < ROWS_READ
                    ? error
                    : latestAmong(session.getMapper(DeliveryMapper.class)
                            .ofReceiverAfter(DeliveryStatus.RETRYING, receiver, 0, ROWS_READ));
        });
    }

    /** A replayed row has no attempts, and still holds the error from before. */
    private static Optional<String> latestAmong(List<DeliveryRow> rows) {
        return rows.stream()
                .filter(row -> row.attempts() > 0)
                .max(Comparator.comparingLong(DeliveryRow::feedPosition))
                .map(DeliveryRow::lastError);
    }
}
