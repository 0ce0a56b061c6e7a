package io.ordertimeout.adapter.persistence.testing;

import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.Outbox;
import io.ordertimeout.application.delivery.Outbox.Claim;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.delivery.RetryDelays;
import io.ordertimeout.application.delivery.Webhook;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.EventFilter;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Receivers that are never called, for tests of what is stored for them. */
public final class TestReceivers {
    private TestReceivers() {}

    public static Receiver webhook(String name, EventFilter filter) {
        Endpoint endpoint = new Endpoint(
                name, URI.create("http://127.0.0.1/unused"), List.of("A".repeat(32)), 1, Duration.ofSeconds(1));
        return new Webhook(endpoint, filter, RetryDelays.DEFAULT);
    }

    /** One that takes ids. */
    public static Receiver handlers(String name, EventType type, int longestList) {
        return new HandlerGroup(
                new CallTarget.Local(name, 1, Duration.ofSeconds(1)),
                new EventFilter(Set.of(type), Set.of()),
                RetryDelays.DEFAULT,
                longestList,
                false);
    }

    /** Its oldest due rows, for so many calls. */
    public static List<Claim> claim(Outbox outbox, Receiver receiver, int calls) {
        return outbox.claimDue(
                receiver, new Outbox.Selection(Outbox.Pick.OLDEST, calls, receiver.longestList(), true, Set.of()));
    }
}
