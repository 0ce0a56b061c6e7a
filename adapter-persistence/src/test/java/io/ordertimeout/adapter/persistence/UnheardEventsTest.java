package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.adapter.persistence.testing.TestReceivers;
import io.ordertimeout.application.status.UnheardEvents;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.value.Deadline;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UnheardEventsTest extends StoreTest {
    private static final EventFilter WELCOME = new EventFilter(Set.of(EventType.TIMER_FIRED), Set.of("welcome"));

    @Test
    void whatNoReceiverTakesIsNamedUnlessItIsIgnoredOrTheFeedIsRead() {
        Stream.of("welcome", "welcome-2", "welcome0", "Welcome").forEach(this::setTimer);
        Stream.of("review", "review#2", "welcome").forEach(kind -> fireTimer(kind, "fired"));
        assertThat(report()).as("without receivers").isEmpty();

        subscribe(TestReceivers.webhook("mail", WELCOME));
        assertThat(report())
                .endsWith("takes: timers of the kind Welcome, timers of the kind welcome-2,"
                        + " timers of the kind welcome0, timers of the kind review, timers of the kind review#2.");
        assertThat(report("Welcome", "welcome-2", "welcome0", "review", "review#2"))
                .isEmpty();
        assertThat(report("timer.fired")).isEmpty();

        timedOut("late", 1);
        assertThat(report("timer.fired")).endsWith("takes: order.cancelled.");
        pay("late0", "p1");
        assertThat(report("timer.fired", "order.cancelled")).endsWith("takes: order.refund_required.");

        stores.events().markReadUntil(now().minusSeconds(1));
        assertThat(report()).isNotEmpty();
        try (SqlStores other = TestDatabase.open(settings)) {
            other.events().markReadUntil(now().plus(HOUR));
        }
        assertThat(report()).isEmpty();
    }

    @Test
    void aKindThatWasHeardAndIsNoLongerSetIsNoFault() {
        subscribe(TestReceivers.webhook("mail", EventFilter.ALL));
        fireTimer("campaign", "u1");

        subscribe(TestReceivers.webhook("mail", WELCOME));
        assertThat(report()).isEmpty();

        setTimer("campaign");
        assertThat(report()).contains("campaign");
    }

    private void setTimer(String kind) {
        stores.timers().addIfAbsent(Timer.pending(new TimerId(kind, "pending"), new Deadline.After(HOUR), null, now()));
    }

    private String report(String... ignored) {
        return new UnheardEvents(
                        stores.receivers(), stores.events(), stores.eventTopics(), Set.of(ignored), stores.clock())
                .issues().stream().map(HealthIssue::message).collect(Collectors.joining());
    }
}
