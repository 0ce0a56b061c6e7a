package io.ordertimeout.systemtests.shop;

import static io.ordertimeout.spring.testing.TestEngine.eventually;

import io.ordertimeout.adapter.web.client.HttpClientConfiguration;
import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.adapter.web.client.testing.Receiver.Call;
import io.ordertimeout.spring.testing.TestEngine;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** An engine that is not started yet, and a shop that it calls over HTTP. */
abstract class ShopTest {
    final Receiver shop = Receiver.start();
    final Receiver gateway = Receiver.start();
    final TestEngine service = engine("");

    /** Receivers first, so that the service has no hanging call to wait for. */
    @AfterEach
    void stop() {
        shop.close();
        gateway.close();
        service.close();
    }

    /** On a new schema of MariaDB, with these options at the end of its URL. */
    final TestEngine engine(String urlOptions) {
        return new TestEngine(
                        TestEngine.newSchema(urlOptions),
                        context -> context.registerBean(HttpClientConfiguration.class))
                .webhook("shop", shop.url(), Receiver.SECRET);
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
