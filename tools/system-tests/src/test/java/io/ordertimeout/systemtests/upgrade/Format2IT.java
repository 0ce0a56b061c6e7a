package io.ordertimeout.systemtests.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The jar on databases that release 2.0 wrote. */
class Format2IT {

    private static final Duration STORED_GRACE = Duration.ofHours(2);

    @ParameterizedTest
    @MethodSource("io.ordertimeout.systemtests.upgrade.Story#ofRelease2")
    void opensWholeAndWaitingWorkGoesOn(Story story) throws IOException {
        try (Receiver shop = Receiver.start();
                Service service = story.installFor(new Service())) {
            Api api = service.set("webhooks.shop.url", shop.url())
                    .set("webhooks.shop.secret", Receiver.SECRET)
                    .start()
                    .api();

            story.assertWhole(api);
            story.assertDeliveriesGoOn(api, "shop", shop, story.untakenEventIds());
            story.assertFeedGoesOn(api);
            assertPaymentCheckIsStillRequired(api);
            assertResumeGrantsTheStoredGrace(api);
        }
    }

    private static void assertPaymentCheckIsStillRequired(Api api) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(
                        () -> assertThat(api.get("/v1/status").expect(200).get("reasons"))
                                .extracting(reason -> reason.get("code").asString())
                                .contains("payment_check_missing"));
    }

    private static void assertResumeGrantsTheStoredGrace(Api api) {
        api.post("/v1/timeouts/resume", null).expect(200);

        Instant graceEnd = Instant.now().plus(STORED_GRACE);
        await().untilAsserted(() -> assertThat(
                        Instant.parse(api.order("held").get("expiresAt").asString()))
                .isCloseTo(graceEnd, within(Duration.ofMinutes(1))));
    }
}
