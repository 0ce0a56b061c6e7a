package io.ordertimeout.systemtests.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The jar on databases that release 1.0 wrote. {@link UpgradeSoak} runs that release itself, at full size. */
class UpgradeIT {

    @Test
    void onTheEmbeddedDatabase() throws IOException {
        assertOpensWholeThoughKilledHalfway(Story.RELEASE_1_ON_H2);
    }

    @Test
    @Tag("slow")
    void onMariaDb() throws IOException {
        assertOpensWholeThoughKilledHalfway(Story.RELEASE_1_ON_MARIADB);
    }

    private static void assertOpensWholeThoughKilledHalfway(Story story) throws IOException {
        try (Service service = story.installFor(new Service())) {
            Jar.awaitLog(service.launch().process(), "Upgrading orders");
            service.close();
            assertThat(service.process().log()).doesNotContain("The tables are upgraded");

            service.start();

            assertThat(service.process().log()).contains("Upgrading events", "The tables are upgraded");
            story.assertWhole(service.api());
            service.close();
            assertDeliveriesGoOn(story, service);
            story.assertFeedGoesOn(service.api());
        }
    }

    private static void assertDeliveriesGoOn(Story story, Service service) {
        try (Receiver mailer = Receiver.start()) {
            service.set("webhooks.mailer.url", mailer.url())
                    .set("webhooks.mailer.secret", Receiver.SECRET)
                    .set("webhooks.mailer.types", "order.paid,order.reminder,timer.fired")
                    .set("webhooks.mailer.kinds", "welcome")
                    .start();

            // Of the four events that it had not taken, the first and the third pass its filter.
            List<String> untaken = story.untakenEventIds();
            story.assertDeliveriesGoOn(service.api(), "mailer", mailer, List.of(untaken.get(0), untaken.get(2)));
        }
    }
}
