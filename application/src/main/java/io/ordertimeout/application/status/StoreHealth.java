package io.ordertimeout.application.status;

import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.port.OutboundPort;
import java.util.Optional;

/** Whether this instance can commit. The answers come from memory, so they are at hand during an outage too. */
@OutboundPort
public interface StoreHealth {
    /** Why it cannot commit now. While its workers run, it knows within ten seconds, even when it is idle. */
    Optional<HealthIssue> outage();

    /** Present while its work has long been waiting for a connection, because the shop has all of them in use. */
    Optional<HealthIssue> poolExhausted();

    /** Whether it has failed in a way that only a restart can cure. An outage of a server never counts. */
    boolean needsRestart();
}
