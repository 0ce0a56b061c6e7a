package io.ordertimeout.adapter.web.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.adapter.web.client.testing.Receiver.Call;
import io.ordertimeout.application.delivery.Acknowledgement;
import io.ordertimeout.application.delivery.WebhookClient;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.application.paymentcheck.PaymentCheckClient;
import io.ordertimeout.application.paymentcheck.PaymentVerdict;
import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.order.Reminders;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ShopClientsTest {
    private static final Instant NOW = Instant.parse("2027-01-01T08:00:00Z");
    private static final Clock CLOCK = Clock.fixed(NOW, ZoneOffset.UTC);
    private static final Duration AMPLE = Duration.ofMinutes(5);
    private static final Duration BRIEF = Duration.ofMillis(500);
    private static final String METADATA = "{\"茶\":\"🍵\",\"price\":1.10}";
    private static final OrderTerms TERMS =
            new OrderTerms("A1", null, Reminders.NONE, null, new Money(1999L, "CNY"), new JsonObject(METADATA));
    static final PlacedOrder ORDER = new PlacedOrder(Order.place(TERMS, Duration.ofMinutes(15), NOW), TERMS);
    static final Event EVENT =
            new Event.OfOrder("evt_1", 1, NOW, new EventDetail.Reminder(Duration.ofMinutes(10)), ORDER);

    private final Receiver receiver = Receiver.start();
    private final List<AutoCloseable> opened = new ArrayList<>();
    private final HttpWebhookClient shop = connect(receiver.url(), AMPLE);
    private final HttpPaymentCheckClient paymentCheck = paymentCheck(receiver.url(), AMPLE);

    @AfterEach
    void close() throws Exception {
        for (AutoCloseable client : opened) {
            client.close();
        }
        receiver.close();
    }

    @Test
    void postsTheEventSignedAndIntact() {
        assertThat(shop.send(EVENT)).isEqualTo(new CallResult.Answered<>(Acknowledgement.RECEIVED));

        Call call = receiver.calls().get(0);
        assertThat(call.signed()).isTrue();
        assertThat(call.headers())
                .containsEntry("webhook-id", "evt_1")
                .containsEntry("webhook-timestamp", Long.toString(NOW.getEpochSecond()))
                .containsEntry("content-type", "application/json")
                .doesNotContainKeys("upgrade", "authorization");
        assertThat(call.body())
                .startsWith("{\"id\":\"evt_1\",\"type\":\"order.reminder\",\"timestamp\":\"2027-01-01T08:00:00.000Z\"")
                .contains(METADATA, "\"reminder\":{\"before\":\"10m\"}");
    }

    @Test
    void eachSecretSignsEachCall() throws Exception {
        List<String> secrets = List.of("whsec_" + "A".repeat(32), Receiver.SECRET);
        Endpoint rotating = new Endpoint("shop", receiver.url(), secrets, 1, AMPLE);
        HttpClientConfiguration clients = new HttpClientConfiguration();
        try (WebhookClient webhook = clients.webhookClientFactory().create(rotating);
                PaymentCheckClient check = clients.paymentCheckClientFactory().create(rotating)) {
            webhook.send(EVENT);
            check.check(ORDER);
        }

        assertThat(receiver.calls()).hasSize(2).allSatisfy(call -> {
            Map<String, List<String>> headers = new HashMap<>();
            call.headers().forEach((name, value) -> headers.put(name, List.of(value)));
            // The library also checks the timestamp against this machine's clock.
            for (String secret : secrets) {
                new Webhook(secret).verify(call.body(), headers);
            }
            assertThatThrownBy(() -> new Webhook("whsec_" + "B".repeat(32)).verify(call.body(), headers))
                    .isInstanceOf(WebhookVerificationException.class);
        });
    }

    @Test
    void sendsTheUserInTheUrlAsBasicAuthAndKeepsTheQuery() {
        connect(URI.create(receiver.url().toString().replace("//", "//shop:p%40s+s@") + "?token=a%2Fb+c"), AMPLE)
                .send(EVENT);

        Call call = receiver.calls().get(0);
        assertThat(call.headers())
                .containsEntry(
                        "authorization", "Basic " + Base64.getEncoder().encodeToString("shop:p@s+s".getBytes(UTF_8)));
        assertThat(call.uri()).hasToString("/hook?token=a%2Fb+c");
    }

    @ParameterizedTest
    @ValueSource(ints = {301, 307, 401, 408, 429, 500, 503})
    void anythingBut2xxFailsAfterOneRequest(int status) {
        receiver.answer(Answer.status(status)
                .withHeader("Location", receiver.url().toString())
                .withHeader("Retry-After", "0"));

        assertThat(failureOf(shop.send(EVENT)).error()).startsWith("HTTP " + status);
        assertThat(receiver.calls()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"120|120", "Fri, 01 Jan 2027 08:01:30 GMT|90", "Fri, 01 Jan 2027 07:00:00 GMT|0", "-5|0", "soon|0"
            })
    void readsRetryAfter(String header, long seconds) {
        receiver.answer(Answer.status(503).withHeader("Retry-After", header));

        assertThat(failureOf(shop.send(EVENT)).retryAfter()).isEqualTo(Duration.ofSeconds(seconds));
    }

    @Test
    void aStaleConnectionCostsNoAttempt() {
        shop.send(EVENT);
        receiver.restart();

        assertThat(shop.send(EVENT)).isEqualTo(new CallResult.Answered<>(Acknowledgement.RECEIVED));
        assertThat(receiver.calls()).hasSize(2);
    }

    @Test
    void aNewConnectionThatIsDroppedIsAFailure() {
        receiver.answer(call -> {
            throw new IllegalStateException("The shop crashes");
        });

        assertThat(failureOf(shop.send(EVENT)).error()).startsWith("no valid answer");
        assertThat(receiver.calls()).hasSize(1);
    }

    @Test
    void errorsHoldNothingOfTheUrl() {
        receiver.stop();
        HttpWebhookClient unavailable =
                connect(URI.create(receiver.url().toString().replace("//", "//shop:hunter2@")), AMPLE);

        assertThat(failureOf(unavailable.send(EVENT)).error()).isEqualTo("connection refused");
    }

    @Test
    void aSilentShopTimesOutAndItsConnectionIsFreed() {
        receiver.answer(Answer.HANG);
        HttpWebhookClient impatient = connect(receiver.url(), BRIEF);
        assertThat(failureOf(impatient.send(EVENT)).error()).startsWith("timeout");

        receiver.answer(Answer.OK);
        await().until(() -> impatient.send(EVENT) instanceof CallResult.Answered);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 200 OK\r\nX-Slow: ",
                "HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n{\"result\":\"UNPAID\"}"
            })
    void theTimeoutCoversADrippingReply(String head) throws Exception {
        try (RawServer server = new RawServer(head, " ", Duration.ofMillis(50))) {
            assertThat(paymentCheck(server.url(), BRIEF).check(ORDER)).isInstanceOf(CallResult.Failed.class);
        }
    }

    @Test
    void anEndlessBodyIsNotReadOn() throws Exception {
        try (RawServer server = new RawServer(
                "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n",
                "400\r\n" + "x".repeat(1024) + "\r\n",
                Duration.ZERO)) {
            assertThat(connect(server.url(), AMPLE).send(EVENT))
                    .isEqualTo(new CallResult.Answered<>(Acknowledgement.RECEIVED));
            assertThat(server.callerHangsUp()).isTrue();
        }
    }

    @Test
    void anEndlessHeaderIsNotReadOn() throws Exception {
        try (RawServer server = new RawServer("HTTP/1.1 200 OK\r\nX-Long: ", "x".repeat(1024), Duration.ZERO)) {
            assertThat(connect(server.url(), AMPLE).send(EVENT)).isInstanceOf(CallResult.Failed.class);
        }
    }

    @Test
    void closingFailsACallUnderWayAndThoseAfterIt() {
        receiver.answer(Answer.HANG);
        CompletableFuture<CallResult<?>> call = CompletableFuture.supplyAsync(() -> shop.send(EVENT));
        await().until(() -> !receiver.calls().isEmpty());

        shop.close();

        assertThat(call.join()).isInstanceOf(CallResult.Failed.class);
        assertThat(shop.send(EVENT)).isInstanceOf(CallResult.Failed.class);
    }

    @Test
    void eachPaymentCheckIsASignedEventWithANewId() {
        receiver.answer(Answer.UNPAID);

        assertThat(paymentCheck.check(ORDER)).isEqualTo(new CallResult.Answered<>(new PaymentVerdict.Unpaid()));
        assertThat(paymentCheck.check(ORDER)).isEqualTo(new CallResult.Answered<>(new PaymentVerdict.Unpaid()));

        assertThat(receiver.calls()).extracting(Call::id).hasSize(2).doesNotHaveDuplicates();
        assertThat(receiver.calls()).allSatisfy(call -> {
            assertThat(call.signed()).isTrue();
            assertThat(call.type()).isEqualTo("order.payment_check");
            assertThat(call.data().path("id").asString()).isEqualTo("A1");
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"result\":\"PAID\",\"paymentId\":\"4200001234202701011234567890\"}",
                "{\"result\":\"PAID\",\"paymentId\":4200001234202701011234567890}",
                "\uFEFF{\"note\":{},\r\n\"paymentId\":\"4200001234202701011234567890\",\"result\":\"PAID\"}\r\n"
            })
    void readsAPayment(String answer) {
        receiver.answer(Answer.json(answer));

        assertThat(paymentCheck.check(ORDER))
                .isEqualTo(new CallResult.Answered<>(
                        new PaymentVerdict.Paid(new Payment("4200001234202701011234567890"))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "UNPAID",
                "null",
                "[]",
                "{}",
                "{\"result\":\"unpaid\"}",
                "{\"result\":[\"UNPAID\"]}",
                "{\"result\":\"UNPAID\"} oops",
                "{\"result\":\"PAID\",\"result\":\"UNPAID\"}",
                "{\"result\":\"PAID\"}",
                "{\"result\":\"PAID\",\"paymentId\":\"p\",\"Amount\":1}",
                "{\"result\":\"PAID\",\"paymentId\":\"p\",\"amount\":19.99}",
                "{\"result\":\"PAID\",\"paymentId\":\"\"}",
                "{\"result\":\"PAID\",\"paymentId\":1.5}"
            })
    void aDoubtfulAnswerIsNoAnswer(String answer) {
        receiver.answer(Answer.json(answer));

        assertThat(failureOf(paymentCheck.check(ORDER)).error()).startsWith("the answer");
    }

    @Test
    void aPaymentsMetadataKeepsItsDigitsAndMustBeAnObject() {
        receiver.answer(Answer.json("{\"result\":\"PAID\",\"paymentId\":\"p\",\"metadata\": {\"fee\": 1.50}}"));
        assertThat(paymentCheck.check(ORDER))
                .isEqualTo(new CallResult.Answered<>(
                        new PaymentVerdict.Paid(new Payment("p", Money.UNSTATED, new JsonObject("{\"fee\":1.50}")))));

        receiver.answer(Answer.json("{\"result\":\"PAID\",\"paymentId\":\"p\",\"metadata\":\"alipay\"}"));
        assertThat(failureOf(paymentCheck.check(ORDER)).error()).contains("metadata must be a JSON object");
    }

    @Test
    void unpaidInAnErrorReplyIsNoAnswer() {
        receiver.answer(new Answer(500, Answer.UNPAID.body(), Map.of(), Duration.ZERO));

        assertThat(failureOf(paymentCheck.check(ORDER)).error()).isEqualTo("HTTP 500");
    }

    private HttpWebhookClient connect(URI url, Duration timeout) {
        return closeLater(new HttpWebhookClient(endpoint(url, timeout), CLOCK));
    }

    private HttpPaymentCheckClient paymentCheck(URI url, Duration timeout) {
        return closeLater(new HttpPaymentCheckClient(endpoint(url, timeout), CLOCK));
    }

    private static Endpoint endpoint(URI url, Duration timeout) {
        return new Endpoint("shop", url, List.of(Receiver.SECRET), 1, timeout);
    }

    private <T extends AutoCloseable> T closeLater(T client) {
        opened.add(client);
        return client;
    }

    static CallResult.Failed<?> failureOf(CallResult<?> reply) {
        assertThat(reply).isInstanceOf(CallResult.Failed.class);
        return (CallResult.Failed<?>) reply;
    }
}
