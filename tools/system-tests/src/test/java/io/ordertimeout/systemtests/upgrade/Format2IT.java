package io.ordertimeout.systemtests.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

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
        try (Service service = story.installFor(new Service())) {
            story.assertOpensWholeAndWaitingWorkGoesOn(service);
            assertResumeGrantsTheStoredGrace(service.api());
        }
    }

    private static void assertResumeGrantsTheStoredGrace(Api api) {
        api.post("/v1/timeouts/resume", null).expect(200);

        Instant graceEnd = Instant.now().plus(STORED_GRACE);
        await().untilAsserted(() -> assertThat(
                        Instant.parse(api.order("held").get("expiresAt").asString()))
                .isCloseTo(graceEnd, within(Duration.ofMinutes(1))));
    }
}
