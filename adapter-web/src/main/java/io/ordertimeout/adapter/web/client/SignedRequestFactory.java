package io.ordertimeout.adapter.web.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import io.ordertimeout.adapter.web.json.EventJson;
import io.ordertimeout.adapter.web.json.Json;
import io.ordertimeout.application.endpoint.Endpoint;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.net.URIBuilder;
import org.jspecify.annotations.Nullable;

/** Makes the requests for one endpoint, as Standard Webhooks specifies. */
final class SignedRequestFactory {
    private static final ContentType JSON = ContentType.create("application/json");

    private final List<Webhook> signers = new ArrayList<>();
    private final URI url;
    private final @Nullable String authorization;
    private final Clock clock;

    SignedRequestFactory(Endpoint endpoint, Clock clock) {
        URIBuilder parts = new URIBuilder(endpoint.url());
        this.authorization = parts.getUserInfo() == null ? null : basic(parts.getUserInfo());
        this.url = URI.create(parts.setUserInfo(null).toString());
        try {
            for (String secret : endpoint.secrets()) {
                signers.add(new Webhook(secret));
            }
        } catch (EmptyWebhookSecretException e) {
            throw new IllegalArgumentException("The secret of " + endpoint + " is empty", e);
        }
        this.clock = clock;
    }

    HttpPost create(EventJson event) {
        String body = Json.write(event);
        long timestamp = clock.instant().getEpochSecond();
        HttpPost post = new HttpPost(url);
        post.addHeader("User-Agent", "order-timeout");
        post.addHeader("webhook-id", event.id());
        post.addHeader("webhook-timestamp", Long.toString(timestamp));
        post.addHeader("webhook-signature", signatures(event.id(), timestamp, body));
        if (authorization != null) {
            post.addHeader("Authorization", authorization);
        }
        post.setEntity(new ByteArrayEntity(body.getBytes(UTF_8), JSON));
        return post;
    }

    /** One for each secret. A receiver accepts the call if any of them is right. */
    private String signatures(String id, long timestamp, String body) {
        StringJoiner signatures = new StringJoiner(" ");
        try {
            for (Webhook signer : signers) {
                signatures.add(signer.sign(id, timestamp, body));
            }
        } catch (WebhookSigningException e) {
            throw new IllegalStateException("This JVM cannot sign with HMAC-SHA256", e);
        }
        return signatures.toString();
    }

    private static String basic(String userInfo) {
        String credentials = userInfo.contains(":") ? userInfo : userInfo + ":";
        return "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    }
}
