package io.ordertimeout.adapter.persistence.delivery;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.event.EventReader;
import io.ordertimeout.adapter.persistence.event.FeedMapper;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.HandlerDeliveries;
import io.ordertimeout.application.delivery.HandlerGroup;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.ibatis.session.SqlSession;

/** The cursors and marks of handlers, in the tables that webhooks use too. */
public final class SqlHandlerDeliveries implements HandlerDeliveries {

    private final Database database;
    private final SqlReceiverRegistry registry;
    private final Clock clock;
    private final long positionAtStart;

    public SqlHandlerDeliveries(Database database, SqlReceiverRegistry registry, Clock clock) {
        this.database = database;
        this.registry = registry;
        this.clock = clock;
        this.positionAtStart = database.read(
                        session -> session.getMapper(FeedMapper.class).bounds())
                .lastPosition();
    }

    @Override
    public void addCursor(String receiver) {
        registry.addCursorIfAbsent(receiver, positionAtStart, clock.millis());
    }

    @Override
    public boolean markDone(List<Delivery> deliveries) {
        return database.write(session ->
                deliveries.stream().collect(Collectors.groupingBy(Delivery::eventCount)).values().stream()
                        .flatMap(sameCount -> database.chunks(sameCount).stream())
                        .allMatch(chunk -> markDone(session.getMapper(DeliveryMapper.class), chunk)));
    }

    @Override
    public boolean isDone(Delivery delivery) {
        return database.read(session -> session.getMapper(DeliveryMapper.class)
                        .statusOf(delivery.id().receiver(), delivery.id().position()))
                .equals(Optional.of(DeliveryStatus.DELIVERED));
    }

    @Override
    public List<String> absentWithWaitingEvents() {
        List<String> handlers =
                registry.known().stream().filter(HandlerGroup::isName).sorted().toList();
        Set<String> active = handlers.isEmpty() ? Set.of() : registry.active().keySet();
        return handlers.stream()
                .filter(name -> !active.contains(name) && database.read(session -> hasWaitingEvents(session, name)))
                .toList();
    }

    private static boolean markDone(DeliveryMapper mapper, List<Delivery> chunk) {
        Delivery first = chunk.get(0);
        return chunk.size()
                == mapper.markDone(
                        first.id().receiver(),
                        chunk.stream().map(delivery -> delivery.id().position()).toList(),
                        chunk.stream().map(Delivery::eventId).toList(),
                        first.eventCount());
    }

    private boolean hasWaitingEvents(SqlSession session, String receiver) {
        if (!session.getMapper(DeliveryMapper.class)
                .due(receiver, Long.MAX_VALUE, 1)
                .isEmpty()) {
            return true;
        }
        long end = session.getMapper(FeedMapper.class).bounds().lastPosition();
        long cursor = session.getMapper(ReceiverMapper.class).position(receiver).orElse(end);
        return registry.filterOf(session, receiver)
                .filter(filter -> !new EventReader(database, session)
                        .batchesSince(Long.MIN_VALUE, cursor, end, filter, 1)
                        .isEmpty())
                .isPresent();
    }
}
