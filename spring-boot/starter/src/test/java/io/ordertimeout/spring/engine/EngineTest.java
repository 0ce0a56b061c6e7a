package io.ordertimeout.spring.engine;

import io.ordertimeout.application.delivery.Acknowledgement;
import io.ordertimeout.application.delivery.WebhookClient;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.application.paymentcheck.PaymentCheckClient;
import io.ordertimeout.application.paymentcheck.PaymentVerdict;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.spring.testing.TestEngine;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;

/** An engine that is not started yet, with the webhook {@code shop}. Its URLs are never called. */
abstract class EngineTest {
    static final CallResult<Acknowledgement> OK = new CallResult.Answered<>(Acknowledgement.RECEIVED);
    static final CallResult<PaymentVerdict> UNPAID = new CallResult.Answered<>(new PaymentVerdict.Unpaid());

    private static final URI URL = URI.create("http://127.0.0.1/");
    private static final String SECRET = "whsec_" + "A".repeat(32);

    private final Map<String, FakeEndpoint<Event, Acknowledgement>> webhooks = new ConcurrentHashMap<>();

    final TestEngine service = new TestEngine(TestEngine.newSchema(""), context -> {
        context.registerBean(WebhookClient.Factory.class, () -> this::openWebhook);
        context.registerBean(PaymentCheckClient.Factory.class, () -> endpoint -> openPaymentCheck());
    });
    final FakeEndpoint<Event, Acknowledgement> shop = addWebhook("shop");
    /** Is asked for the ids of orders. */
    final FakeEndpoint<String, PaymentVerdict> gateway = new FakeEndpoint<>(UNPAID);

    /** Hanging calls first, so that the engine has none to wait for. */
    @AfterEach
    void stop() {
        webhooks.values().forEach(FakeEndpoint::release);
        gateway.release();
        service.close();
    }

    final FakeEndpoint<Event, Acknowledgement> addWebhook(String name) {
        service.webhook(name, URL, SECRET);
        return webhooks.computeIfAbsent(name, absent -> new FakeEndpoint<>(OK));
    }

    final TestEngine withPaymentCheck() {
        return service.paymentCheck(URL, SECRET);
    }

    /** The order's id, or the timer's key. */
    static String subject(Event event) {
        return event instanceof Event.OfTimer fired
                ? fired.timer().id().key()
                : ((Event.OfOrder) event).order().order().id();
    }

    static EventType type(Event event) {
        return event.detail().type();
    }

    final List<Event> about(String orderId) {
        return shop.calls().stream()
                .filter(event -> subject(event).equals(orderId))
                .toList();
    }

    private WebhookClient openWebhook(Endpoint endpoint) {
        return new WebhookClient() {
            @Override
            public CallResult<Acknowledgement> send(Event event) {
                return webhooks.get(endpoint.name()).call(event);
            }

            @Override
            public void close() {}
        };
    }

    private PaymentCheckClient openPaymentCheck() {
        return new PaymentCheckClient() {
            @Override
            public CallResult<PaymentVerdict> check(PlacedOrder order) {
                return gateway.call(order.order().id());
            }

            @Override
            public void close() {}
        };
    }
}
