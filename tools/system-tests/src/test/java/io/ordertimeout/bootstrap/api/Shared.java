package io.ordertimeout.bootstrap.api;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.database.DatabaseSettings;
import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.bootstrap.testing.Api;
import io.ordertimeout.bootstrap.testing.Service;

/** The two services that this package's tests share. Each starts when it is first used, and ends with the JVM. */
final class Shared {
    private Shared() {}

    /** Has a webhook that fails for refunds and for timers of the kind {@code doomed}, and wants nothing else. Its database also remembers a webhook named {@code retired}. */
    static final class Keyless {
        static final Receiver RECEIVER = Receiver.start().answer(Answer.status(500));
        static final Service SERVICE = started(withRetiredWebhook(new Service())
                .set("webhooks.shop.url", RECEIVER.url())
                .set("webhooks.shop.secret", Receiver.SECRET)
                .set("webhooks.shop.types", "timer.fired,order.refund_required")
                .set("webhooks.shop.kinds", "doomed")
                .set("webhooks.shop.retry-delays", "10ms"));
        static final Api API = SERVICE.api();

        private Keyless() {}
    }

    /** Has two API keys, a read-only one and a heap of 256 MB. */
    static final class Guarded {
        static final String KEY = "first-key-0123456789abcdef0123456789";
        static final String OTHER_KEY = "other-key-0123456789abcdef0123456789";
        static final String READ_ONLY_KEY = "read-only-key-0123456789abcdef012345";
        static final Service SERVICE = started(new Service()
                .set("read-only-api-keys", READ_ONLY_KEY)
                .jvm("-Xmx256m", "-XX:+ExitOnOutOfMemoryError", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
                .set("api-keys", KEY + "," + OTHER_KEY));
        static final Api API = SERVICE.api().withHeader("Authorization", "Bearer " + KEY);

        private Guarded() {}
    }

    private static Service withRetiredWebhook(Service service) {
        try (SqlStores stores =
                SqlStores.open(DatabaseSettings.embedded(service.home().resolve("data")))) {
            stores.deliveryQueue().register("retired");
        }
        return service;
    }

    private static Service started(Service service) {
        Runtime.getRuntime().addShutdownHook(new Thread(service::close));
        return service.start();
    }
}
