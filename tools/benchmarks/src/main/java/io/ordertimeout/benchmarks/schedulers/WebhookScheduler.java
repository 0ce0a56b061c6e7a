package io.ordertimeout.benchmarks.schedulers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ordertimeout.benchmarks.http.LoopbackServer;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.benchmarks.shop.ShopSettings;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.hc.core5.http.HttpRequest;

/** Receives the jar's webhook, verifies its signature, and answers once the shop has committed. */
final class WebhookScheduler extends JarScheduler {
    private static final Duration TOLERANCE = Duration.ofMinutes(5);

    private final SecretKeySpec key;

    WebhookScheduler(ShopOrders shop, ShopSettings settings) {
        super(settings.serverPort());
        key = new SecretKeySpec(
                Base64.getDecoder().decode(settings.webhookSecret().substring("whsec_".length())), "HmacSHA256");
        new LoopbackServer(settings.webhookPort(), (request, body) -> {
            verify(request, body);
            shop.cancel(JSON.readValue(body, Event.class).data().id());
            return "";
        });
    }

    private void verify(HttpRequest request, byte[] body) throws GeneralSecurityException {
        String timestamp = request.getFirstHeader("webhook-timestamp").getValue();
        Mac mac = Mac.getInstance(key.getAlgorithm());
        mac.init(key);
        mac.update((request.getFirstHeader("webhook-id").getValue() + "." + timestamp + ".").getBytes(UTF_8));
        String expected = "v1," + Base64.getEncoder().encodeToString(mac.doFinal(body));
        String signature = request.getFirstHeader("webhook-signature").getValue();
        if (!MessageDigest.isEqual(expected.getBytes(UTF_8), signature.getBytes(UTF_8))
                || Math.abs(Instant.now().getEpochSecond() - Long.parseLong(timestamp)) > TOLERANCE.toSeconds()) {
            throw new GeneralSecurityException("The signature is wrong or stale");
        }
    }
}
