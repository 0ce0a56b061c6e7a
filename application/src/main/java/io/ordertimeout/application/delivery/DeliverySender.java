package io.ordertimeout.application.delivery;

import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.domain.port.OutboundPort;
import java.util.List;

/** Makes the calls to one receiver. */
@OutboundPort
public interface DeliverySender extends AutoCloseable {

    /** The events of a batch have the same context. Never throws. */
    CallResult<Acknowledgement> send(List<DeliveryQueue.Leased> batch);

    @Override
    void close();

    static DeliverySender through(WebhookClient client) {
        return new DeliverySender() {
            @Override
            public CallResult<Acknowledgement> send(List<DeliveryQueue.Leased> batch) {
                return client.send(batch.get(0).event());
            }

            @Override
            public void close() {
                client.close();
            }
        };
    }
}
