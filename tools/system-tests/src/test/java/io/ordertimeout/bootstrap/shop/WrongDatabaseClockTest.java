package io.ordertimeout.bootstrap.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class WrongDatabaseClockTest {
    @Test
    void theShopsCheckOfTheTimestampStillPasses() {
        try (Receiver shop = Receiver.start();
                ServiceDriver service = new ServiceDriver("?sessionVariables=timestamp=1000000000")) {
            service.webhook("shop", shop).start().place("A", Duration.ofHours(1));
            service.pay("A", "p1");

            Receiver.Call call = ShopTest.awaitCalls(shop, 1).get(0);
            assertThat(call.json().get("timestamp").asString())
                    .as("by the database's clock")
                    .startsWith("2001-");
            assertThat(Instant.ofEpochSecond(Long.parseLong(call.headers().get("webhook-timestamp"))))
                    .isBetween(Instant.now().minusSeconds(300), Instant.now());
            assertThat(call.signed()).isTrue();
        }
    }
}
