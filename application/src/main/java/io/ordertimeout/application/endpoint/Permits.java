package io.ordertimeout.application.endpoint;

import io.ordertimeout.domain.port.OutboundPort;

/** Admits calls, such as to a share of the shop's pool. */
@OutboundPort
@FunctionalInterface
public interface Permits {
    Permits UNLIMITED = () -> () -> {};

    /** Waits for a permit, and returns what gives it back, which any thread may run. */
    Runnable acquire();
}
