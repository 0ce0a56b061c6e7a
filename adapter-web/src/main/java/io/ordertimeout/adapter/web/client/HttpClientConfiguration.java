package io.ordertimeout.adapter.web.client;

import io.ordertimeout.application.delivery.WebhookClient;
import io.ordertimeout.application.paymentcheck.PaymentCheckClient;
import java.time.Clock;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The HTTP clients that call the shop. */
@Configuration(proxyBeanMethods = false)
public class HttpClientConfiguration {
    /**
     * Signatures use this machine's clock rather than the database's, which may be wrong. A shop refuses a call whose
     * timestamp is far from its own time.
     */
    private static final Clock OWN_CLOCK = Clock.systemUTC();

    @Bean
    public WebhookClient.Factory webhookClientFactory() {
        return endpoint -> new HttpWebhookClient(endpoint, OWN_CLOCK);
    }

    @Bean
    public PaymentCheckClient.Factory paymentCheckClientFactory() {
        return endpoint -> new HttpPaymentCheckClient(endpoint, OWN_CLOCK);
    }
}
