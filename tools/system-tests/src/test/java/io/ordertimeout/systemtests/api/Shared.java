package io.ordertimeout.systemtests.api;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;

/**
 * The service that this package's tests share. It starts when it is first used, and ends with the JVM. Its webhook wants
 * only timers of the kind {@code doomed}, and fails for them.
 */
final class Shared {
    static final String KEY = "first-key-0123456789abcdef0123456789";
    static final String OTHER_KEY = "other-key-0123456789abcdef0123456789";
    static final String READ_ONLY_KEY = "read-only-key-0123456789abcdef012345";
    static final String AUTHORIZATION = "Authorization: Bearer " + KEY;

    static final Receiver RECEIVER = Receiver.start().answer(Answer.status(500));
    static final Service SERVICE = started(new Service()
            .jvm("-Xmx256m", "-XX:+ExitOnOutOfMemoryError", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
            .set("api-keys", KEY + "," + OTHER_KEY)
            .set("read-only-api-keys", READ_ONLY_KEY)
            .set("webhooks.shop.url", RECEIVER.url())
            .set("webhooks.shop.secret", Receiver.SECRET)
            .set("webhooks.shop.types", "timer.fired")
            .set("webhooks.shop.kinds", "doomed")
            .set("webhooks.shop.retry-delays", "10ms"));
    static final Api API = SERVICE.api().withHeader("Authorization", "Bearer " + KEY);

    private Shared() {}

    private static Service started(Service service) {
        Runtime.getRuntime().addShutdownHook(new Thread(service::close));
        return service.start();
    }
}
