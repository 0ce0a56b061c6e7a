package io.ordertimeout.application.delivery;

import io.ordertimeout.application.endpoint.Call;
import io.ordertimeout.domain.port.OutboundPort;
import java.util.List;

/** Makes the calls to one receiver. */
@OutboundPort
public interface DeliverySender extends AutoCloseable {
    /** Prepares one call. Its events have the same context. */
    Call<Acknowledgement> callFor(List<Outbox.Claim> claims);

    @Override
    void close();

    static DeliverySender through(WebhookClient client) {
        return new DeliverySender() {
            @Override
            public Call<Acknowledgement> callFor(List<Outbox.Claim> claims) {
                return new Call<>(() -> client.send(claims.get(0).event()));
            }

            @Override
            public void close() {
                client.close();
            }
        };
    }
}
