package io.ordertimeout.domain.order;

import io.ordertimeout.domain.port.OutboundPort;
import java.util.Set;

/** The payment checks that are required on this database, each under the name of its owner. */
@OutboundPort
public interface PaymentCheckStore {
    /** While there is any, no order may time out unasked. */
    boolean isRequired();

    Set<String> owners();

    /** The owners whose check a running instance has. A killed instance counts for some seconds more. */
    Set<String> runningOwners();

    /** Does nothing if it is required already. */
    void require(String owner);

    void release(String owner);
}
