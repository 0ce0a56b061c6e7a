package io.ordertimeout.spring.autoconfigure;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.application.delivery.DeliveryDispatcher;
import io.ordertimeout.application.delivery.DeliverySender;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.endpoint.CallListener;
import io.ordertimeout.application.feed.FeedSequencer;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** This instance's dispatchers, one for each receiver. Those of handlers are added at the start, when all beans are known. */
public final class Dispatchers {

    private final List<DeliveryDispatcher> all = new CopyOnWriteArrayList<>();
    private final SqlStores stores;
    private final FeedSequencer sequencer;
    private final CallListener listener;

    Dispatchers(SqlStores stores, FeedSequencer sequencer, CallListener listener) {
        this.stores = stores;
        this.sequencer = sequencer;
        this.listener = listener;
    }

    /** A view, which shows those that are added later too. */
    public List<DeliveryDispatcher> all() {
        return Collections.unmodifiableList(all);
    }

    void add(Receiver receiver, DeliverySender sender) {
        all.add(new DeliveryDispatcher(receiver, sender, stores.deliveryQueue(), sequencer, listener, stores.clock()));
    }

    void start() {
        for (DeliveryDispatcher dispatcher : all) {
            Receiver receiver = dispatcher.receiver();
            stores.receivers().subscribe(receiver.name(), receiver.filter());
            if (receiver instanceof HandlerGroup) {
                stores.handlerDeliveries().addCursor(receiver.name());
            }
            dispatcher.start();
        }
    }

    void close() {
        all.forEach(DeliveryDispatcher::close);
    }
}
