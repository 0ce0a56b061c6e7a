package io.ordertimeout.application.status;

import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.port.OutboundPort;
import java.util.List;

/** One more thing that can be wrong with a running service. Its issues show in health and in the status. */
@OutboundPort
@FunctionalInterface
public interface HealthCheck {

    /** Empty while all is well. It may read the database, but must be cheap: it runs every few seconds. */
    List<HealthIssue> issues();
}
