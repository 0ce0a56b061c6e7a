package io.ordertimeout.adapter.web.client;

import io.ordertimeout.adapter.web.json.EventJson;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.application.paymentcheck.PaymentCheckClient;
import io.ordertimeout.application.paymentcheck.PaymentVerdict;
import io.ordertimeout.domain.order.PlacedOrder;
import java.io.IOException;
import java.time.Clock;

/** Asks the shop whether an order was paid. */
final class HttpPaymentCheckClient implements PaymentCheckClient {
    private final SignedRequestFactory requests;
    private final EndpointClient client;
    private final Clock clock;

    HttpPaymentCheckClient(Endpoint endpoint, Clock clock) {
        this.requests = new SignedRequestFactory(endpoint, clock);
        this.client = EndpointClient.forBody(endpoint);
        this.clock = clock;
    }

    @Override
    public CallResult<PaymentVerdict> check(PlacedOrder order) {
        try {
            EndpointClient.Response response =
                    client.call(requests.create(EventJson.paymentCheck(order, clock.instant())));
            return response.isSuccess()
                    ? PaymentVerdictReader.read(response)
                    : PaymentVerdictReader.failed(CallErrors.describe(response.status()));
        } catch (IOException | RuntimeException e) {
            return PaymentVerdictReader.failed(CallErrors.describe(e));
        }
    }

    @Override
    public void close() {
        client.close();
    }
}
