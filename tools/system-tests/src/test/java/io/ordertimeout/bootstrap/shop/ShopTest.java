package io.ordertimeout.bootstrap.shop;

import static io.ordertimeout.bootstrap.shop.ServiceDriver.eventually;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.adapter.web.client.testing.Receiver.Call;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** A service that is not started yet, and a shop that listens. */
abstract class ShopTest {
    final Receiver shop = Receiver.start();
    final Receiver gateway = Receiver.start();
    final ServiceDriver service = new ServiceDriver().webhook("shop", shop);

    /** Receivers first, so that the service has no hanging call to wait for. */
    @AfterEach
    void stop() {
        shop.close();
        gateway.close();
        service.close();
    }

    static String orderId(Call call) {
        return call.data().path("id").asString("");
    }

    static List<Call> about(String orderId, Receiver receiver) {
        return receiver.calls().stream()
                .filter(call -> orderId(call).equals(orderId))
                .toList();
    }

    static List<Call> awaitCalls(Receiver receiver, int atLeast) {
        return eventually().until(receiver::calls, calls -> calls.size() >= atLeast);
    }
}
