package io.ordertimeout.systemtests.shop;

import static io.ordertimeout.spring.testing.TestEngine.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.domain.testing.ServerProcess;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs the receiver of the shop guide, as it stands in the docs. */
@Tag("slow")
class ExampleReceiverIT {
    private static final String WRONG_SECRET = "whsec_" + "A".repeat(32);

    @Test
    void itActsOnceOnEachSignedEventAndRefusesOthers(@TempDir Path folder) {
        int port = ServerProcess.freePort();
        String url = "http://127.0.0.1:" + port + "/";
        ProcessBuilder python = new ProcessBuilder(
                        "python3",
                        Path.of("../../docs/receiver.py").toAbsolutePath().toString(),
                        Integer.toString(port))
                .directory(folder.toFile());
        python.environment().put("WEBHOOK_SECRET", Receiver.SECRET);
        try (ServerProcess receiver = ServerProcess.start(python, folder.resolve("receiver.log"));
                Service service = new Service()) {
            receiver.awaitPort(port);
            Api api = service.set("webhooks.shop.url", url)
                    .set("webhooks.shop.secret", Receiver.SECRET)
                    .set("webhooks.stale.url", url)
                    .set("webhooks.stale.secret", WRONG_SECRET)
                    .start()
                    .api();
            api.post("/v1/orders", Map.of("id", "A1001", "timeout", "100ms", "metadata", Map.of("sku", "绿茶")))
                    .expect(201);
            api.put("/v1/timers/welcome/u42", Map.of("delay", "100ms")).expect(201);

            eventually()
                    .untilAsserted(() -> assertThat(receiver.log())
                            .contains("Returned the stock of order A1001", "Queued welcome for u42"));
            eventually()
                    .untilAsserted(() -> assertThat(api.get("/v1/deliveries")
                                    .json()
                                    .get("items")
                                    .values())
                            .extracting(item -> item.get("webhook").asString() + ": "
                                    + item.get("lastError").asString(""))
                            .containsExactly("stale: HTTP 401", "stale: HTTP 401"));

            String id = awaitDelivered(api).get("id").asString();
            api.post("/v1/deliveries/" + id + "/replay", null).expect(200);
            awaitDelivered(api);
            assertThat(receiver.log()).containsOnlyOnce("Returned the stock");

            api.post("/v1/orders/A1001/pay", Map.of("paymentId", "late", "amount", 1999))
                    .expect(409);
            api.place("A1002", "1h");
            api.post("/v1/orders/A1002/pay", Map.of("paymentId", "p2")).expect(200);
            eventually()
                    .untilAsserted(() -> assertThat(receiver.log())
                            .contains("Queued a refund of 1999 for payment late", "Marked order A1002 as paid"));
        }
    }

    private static JsonNode awaitDelivered(Api api) {
        return eventually()
                .until(
                        () -> api.get("/v1/orders/A1001/events").json().at("/items/0/deliveries/0"),
                        delivery -> delivery.path("status").asString("").equals("DELIVERED"));
    }
}
