package io.ordertimeout.application.delivery;

import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.port.OutboundPort;

/** Sends events to one webhook. */
@OutboundPort
public interface WebhookClient extends AutoCloseable {

    @OutboundPort
    @FunctionalInterface
    interface Factory {
        /** Opens no connection until the first call. */
        WebhookClient create(Endpoint endpoint);
    }

    /** Blocks for at most the endpoint's timeout, and never throws. */
    CallResult<Acknowledgement> send(Event event);

    /** Drops the connections, which fails any call still under way. */
    @Override
    void close();
}
