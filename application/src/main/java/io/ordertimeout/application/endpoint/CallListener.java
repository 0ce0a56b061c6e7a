package io.ordertimeout.application.endpoint;

import io.ordertimeout.domain.port.OutboundPort;

/** Is told the result of each call to the shop, for metrics and health. What it throws is logged, and changes nothing. */
@OutboundPort
@FunctionalInterface
public interface CallListener {
    void called(CallTarget target, CallResult<?> result);
}
