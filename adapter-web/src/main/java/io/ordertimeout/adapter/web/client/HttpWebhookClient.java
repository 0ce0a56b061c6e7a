package io.ordertimeout.adapter.web.client;

import io.ordertimeout.adapter.web.json.EventJson;
import io.ordertimeout.application.delivery.Acknowledgement;
import io.ordertimeout.application.delivery.WebhookClient;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.domain.event.Event;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.utils.DateUtils;

/** Posts events to one webhook. Any 2xx status acknowledges an event. */
final class HttpWebhookClient implements WebhookClient {
    private static final Pattern SECONDS = Pattern.compile("\\d{1,18}");

    private final EndpointClient client;
    private final Clock clock;

    HttpWebhookClient(Endpoint endpoint, Clock clock) {
        this.client = new EndpointClient(endpoint, clock, /* decompress= */ false);
        this.clock = clock;
    }

    @Override
    public CallResult<Acknowledgement> send(Event event) {
        try {
            EndpointClient.Response response = client.post(EventJson.of(event));
            return response.isSuccess()
                    ? new CallResult.Answered<>(Acknowledgement.RECEIVED)
                    : new CallResult.Failed<>(CallErrors.describe(response.status()), retryAfter(response));
        } catch (IOException | RuntimeException e) {
            return new CallResult.Failed<>(CallErrors.describe(e), Duration.ZERO);
        }
    }

    @Override
    public void close() {
        client.close();
    }

    /** Retry-After is a number of seconds or a date. */
    private Duration retryAfter(EndpointClient.Response response) {
        if (response.retryAfter() == null) {
            return Duration.ZERO;
        }
        String header = response.retryAfter().strip();
        if (SECONDS.matcher(header).matches()) {
            return Duration.ofSeconds(Long.parseLong(header));
        }
        Instant date = DateUtils.parseStandardDate(header);
        Instant now = clock.instant();
        return date != null && date.isAfter(now) ? Duration.between(now, date) : Duration.ZERO;
    }
}
