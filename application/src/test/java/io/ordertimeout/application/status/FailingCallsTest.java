package io.ordertimeout.application.status;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.ordertimeout.application.delivery.DeliveryStore;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.testing.SteppedClock;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FailingCallsTest {
    private static final Endpoint SHOP = endpoint("shop");
    private static final Endpoint CHECK = endpoint("payment-check");

    private final SteppedClock clock = new SteppedClock();
    private final DeliveryStore deliveries = mock();
    private final AlarmSource alarms = mock();
    private final FailingCalls calls = new FailingCalls(Set.of(SHOP), deliveries, alarms, clock);

    @Test
    void aMinuteOfFailuresIsReportedWithTheLastErrorUntilOneSuccess() {
        fail(SHOP, "connection refused");
        clock.advance(ofSeconds(59));
        fail(SHOP, "HTTP 500");
        assertThat(calls.issues()).isEmpty();

        clock.advance(ofSeconds(1));
        fail(SHOP, "HTTP 401");
        assertThat(calls.issues()).singleElement().satisfies(issue -> {
            assertThat(issue.code()).isEqualTo("receiver_failing");
            assertThat(issue.message())
                    .isEqualTo("Every call to webhook shop has failed for 1m. The last error: HTTP 401.");
        });

        calls.called(SHOP, new CallResult.Answered<>("ok"));
        fail(SHOP, "HTTP 500");
        assertThat(calls.issues()).isEmpty();
    }

    @Test
    void betweenRareCallsItIsReportedOnlyWhileSomethingWaits() {
        fail(SHOP, "HTTP 500");
        fail(CHECK, "HTTP 503");
        when(deliveries.backlogs()).thenReturn(Map.of("shop", new DeliveryStore.Backlog(1, 1, 0)));
        when(alarms.soonest(Set.copyOf(AlarmKind.paymentChecks())))
                .thenReturn(Map.of(AlarmKind.PAYMENT_CHECK, clock.instant()));
        clock.advance(ofSeconds(59));
        assertThat(calls.issues()).isEmpty();

        clock.advance(ofHours(5));
        assertThat(calls.issues())
                .extracting(HealthIssue::code)
                .containsExactly("payment_check_failing", "receiver_failing");
        assertThat(calls.issues().get(0).message()).contains("HTTP 503");

        when(deliveries.backlogs()).thenReturn(Map.of());
        when(alarms.soonest(Set.copyOf(AlarmKind.paymentChecks()))).thenReturn(Map.of());
        assertThat(calls.issues()).isEmpty();
    }

    private void fail(Endpoint endpoint, String error) {
        calls.called(endpoint, new CallResult.Failed<>(error, Duration.ZERO));
    }

    private static Endpoint endpoint(String name) {
        return new Endpoint(name, URI.create("http://127.0.0.1/unused"), List.of("A".repeat(32)), 1, ofSeconds(1));
    }
}
