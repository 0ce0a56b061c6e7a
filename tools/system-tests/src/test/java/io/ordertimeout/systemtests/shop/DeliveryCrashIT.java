package io.ordertimeout.systemtests.shop;

import static io.ordertimeout.spring.testing.TestEngine.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.adapter.web.client.testing.Receiver.Call;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class DeliveryCrashIT {
    @Test
    void onTheEmbeddedDatabase() {
        deliveriesUnderWayRetryingAndDeadAllOutliveAKill(new Service());
    }

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void onAServer(DatabaseProduct product) {
        deliveriesUnderWayRetryingAndDeadAllOutliveAKill(
                new Service().on(product.shared(), product.shared().newSchema()));
    }

    private static void deliveriesUnderWayRetryingAndDeadAllOutliveAKill(Service service) {
        try (Receiver shop = Receiver.start();
                service) {
            shop.answer(call -> switch (ShopTest.orderId(call)) {
                case "dead" -> Answer.status(500);
                case "retrying" -> Answer.status(503).withHeader("Retry-After", "3600");
                case "told" -> Answer.OK;
                default -> Answer.HANG;
            });
            Api api = service.set("webhooks.shop.url", shop.url())
                    .set("webhooks.shop.secret", Receiver.SECRET)
                    .set("webhooks.shop.retry-delays", "50ms")
                    .start()
                    .api();
            List.of("told", "dead", "retrying").forEach(id -> api.place(id, "1ms"));
            eventually()
                    .until(() -> backlog(api).equals("1 open, 1 dead")
                            && shop.calls().size() == 4);
            JsonNode failed = api.get("/v1/deliveries").expect(200);
            api.placeMany("cut", 100, Map.of("timeout", "1ms"));
            ShopTest.awaitCalls(shop, 4 + 16);

            service.close();
            int before = shop.calls().size();
            shop.answer(Answer.OK);
            service.start();

            ShopTest.awaitCalls(shop, before + 100);
            eventually().until(() -> backlog(api).equals("1 open, 1 dead"));
            assertThat(api.get("/v1/deliveries").expect(200)).isEqualTo(failed);
            assertThat(shop.calls().stream().skip(before).map(ShopTest::orderId))
                    .hasSize(100)
                    .doesNotHaveDuplicates()
                    .allMatch(id -> id.startsWith("cut"));
            assertThat(shop.calls().stream().map(Call::id).distinct())
                    .containsExactlyInAnyOrderElementsOf(api.events().stream()
                            .map(event -> event.get("id").asString())
                            .toList());
        }
    }

    private static String backlog(Api api) {
        JsonNode webhook = api.get("/v1/status").expect(200).at("/webhooks/0");
        return webhook.get("backlog") + " open, " + webhook.get("dead") + " dead";
    }
}
