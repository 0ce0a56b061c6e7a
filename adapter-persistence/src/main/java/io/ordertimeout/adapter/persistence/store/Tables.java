package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;

/** The mappers of the tables that several stores use, on one database. */
record Tables(
        Database database,
        OrderMapper orders,
        TimerMapper timers,
        StateMapper states,
        EventBatchMapper batches,
        EventMapper events,
        FeedMapper feed,
        OutboxMapper outbox,
        DeliveryMapper deliveries,
        ReceiverMapper receivers,
        SubscriptionMapper subscriptions) {
    Tables(Database database) {
        this(
                database,
                database.mapper(OrderMapper.class),
                database.mapper(TimerMapper.class),
                database.mapper(StateMapper.class),
                database.mapper(EventBatchMapper.class),
                database.mapper(EventMapper.class),
                database.mapper(FeedMapper.class),
                database.mapper(OutboxMapper.class),
                database.mapper(DeliveryMapper.class),
                database.mapper(ReceiverMapper.class),
                database.mapper(SubscriptionMapper.class));
    }

    BatchFinder finder() {
        return new BatchFinder(batches);
    }

    OrderReader orderReader() {
        return new OrderReader(orders, "");
    }
}
