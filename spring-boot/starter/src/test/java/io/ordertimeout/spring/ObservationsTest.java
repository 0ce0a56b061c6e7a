package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.micrometer.common.KeyValue;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;

/** Handlers and the payment check in a shop's traces. */
class ObservationsTest {
    private static final String HANDLER = "order_timeout.handler";

    private Shop shop;

    static class Tracing implements ObservationHandler<Observation.Context> {
        final List<Observation.Context> stopped = new CopyOnWriteArrayList<>();

        @Bean
        PrometheusMeterRegistry meters() {
            return new PrometheusMeterRegistry(PrometheusConfig.DEFAULT).throwExceptionOnRegistrationFailure();
        }

        @Bean
        ObservationRegistry observations(PrometheusMeterRegistry meters) {
            ObservationRegistry registry = ObservationRegistry.create();
            // Handlers are told of a stop in reverse, so the meters have counted what this one has seen.
            registry.observationConfig()
                    .observationHandler(this)
                    .observationHandler(
                            DefaultMeterObservationHandler.builder(meters).build());
            return registry;
        }

        @Override
        public void onStop(Observation.Context context) {
            stopped.add(context);
        }

        @Override
        public boolean supportsContext(Observation.Context context) {
            return true;
        }
    }

    record Handlers(ObservationRegistry registry) {
        @OnOrderCancelled
        void cancelled(List<String> ids) {
            Observation.createNotStarted("restock", registry)
                    .highCardinalityKeyValue("events", String.valueOf(ids.size()))
                    .observe(() -> {});
        }

        @OnOrderPaid(inline = true, group = "mail")
        void paid(String id) throws IOException {
            Observation.createNotStarted("mail", registry).observe(() -> {});
            if (id.equals("bad")) {
                throw new IOException("No mail server");
            }
        }

        @OnTimer("review")
        void review(String key) throws IOException {
            paid(key);
        }
    }

    record Check(ObservationRegistry registry) implements PaymentCheck {
        @Override
        public Verdict check(OrderInfo order) throws IOException {
            Observation.createNotStarted("gateway", registry).observe(() -> {});
            if (order.id().equals("bad")) {
                throw new IOException("No gateway");
            }
            return Verdict.unpaid();
        }
    }

    @AfterEach
    void stop() {
        shop.close();
    }

    @Test
    void aWholeListIsOneObservationAndTheParentOfTheHandlersOwn() {
        start(Handlers.class);
        Instant deadline = Instant.now().plus(Shop.SOON);
        shop.timeouts()
                .placeAll(IntStream.range(0, 100)
                        .mapToObj(n -> NewOrder.of("A" + n).expiresAt(deadline))
                        .toList());

        await().until(() ->
                named(HANDLER).stream().mapToInt(ObservationsTest::eventsIn).sum() == 100);

        assertThat(named(HANDLER)).hasSizeLessThan(30).hasSameSizeAs(named("restock"));
        assertThat(named("restock")).allSatisfy(restock -> {
            Observation.ContextView parent = parentOf(restock);
            assertThat(parent.getContextualName()).isEqualTo("handle shop:order.cancelled");
            assertThat(parent.getLowCardinalityKeyValues())
                    .containsExactly(
                            KeyValue.of("group", "shop:order.cancelled"), KeyValue.of("type", "order.cancelled"));
            assertThat(eventsIn(parent)).isEqualTo(eventsIn(restock));
            assertThat(parent.getError()).isNull();
        });
    }

    @Test
    void anInlineHandlerIsPartOfItsCallersTrace() {
        start(Handlers.class);
        shop.timeouts().placeAll(List.of(NewOrder.of("A1"), NewOrder.of("bad")));

        Observation.createNotStarted("callback", shop.bean(ObservationRegistry.class))
                .observe(() -> shop.timeouts().pay("A1", NewPayment.of("P1")));

        Observation.ContextView handler = parentOf(named("mail").get(0));
        assertThat(handler.getContextualName()).isEqualTo("handle shop:order.paid@mail");
        assertThat(handler.getHighCardinalityKeyValues()).contains(KeyValue.of("id", "A1"));
        assertThat(parentOf(handler).getName()).isEqualTo("callback");

        assertThatThrownBy(() -> shop.timeouts().pay("bad", NewPayment.of("P2")))
                .hasRootCauseMessage("No mail server");
        assertThat(named(HANDLER).get(1).getError()).isInstanceOf(IOException.class);
        assertThat(shop.bean(ObservationRegistry.class).getCurrentObservation()).isNull();
    }

    @Test
    void checksAndFailuresAreObservedAndScrapedBesideTheOtherMeters() {
        start(Handlers.class, Check.class);
        shop.timers().set("review", "bad", Duration.ZERO);
        shop.timeouts()
                .placeAll(List.of(
                        NewOrder.of("A1").timeout(Shop.SOON), NewOrder.of("bad").timeout(Shop.SOON)));

        await().untilAsserted(() -> assertThat(
                        shop.bean(PrometheusMeterRegistry.class).scrape())
                .contains(
                        "order_timeout_payment_check_seconds_count{error=\"none\"} 1",
                        "order_timeout_payment_check_seconds_count{error=\"IOException\"}",
                        "order_timeout_handler_seconds_count{error=\"none\",group=\"shop:order.cancelled\",type=\"order.cancelled\"} 1",
                        "order_timeout_handler_seconds_count{error=\"IOException\",group=\"shop:timer.review\",type=\"timer.review\"}",
                        "order_timeout_shop_calls_total{endpoint=\"shop:order.cancelled\",outcome=\"success\"} 1"));
        assertThat(named("gateway"))
                .extracting(
                        call -> parentOf(call).getHighCardinalityKeyValue("id").getValue())
                .contains("A1", "bad");
    }

    private void start(Class<?>... beans) {
        shop = Shop.start(
                Shop.Schema.inMemory(),
                Stream.concat(Stream.of(Tracing.class), Stream.of(beans)).toList());
    }

    private List<Observation.Context> named(String name) {
        return shop.bean(Tracing.class).stopped.stream()
                .filter(context -> context.getName().equals(name))
                .toList();
    }

    private static Observation.ContextView parentOf(Observation.ContextView child) {
        return child.getParentObservation().getContextView();
    }

    private static int eventsIn(Observation.ContextView call) {
        return Integer.parseInt(call.getHighCardinalityKeyValue("events").getValue());
    }
}
