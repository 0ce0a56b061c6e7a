package io.ordertimeout.benchmarks.rocketmq;

import org.apache.rocketmq.store.ha.DefaultHAService;

/** Takes the place of the broker's replication service, which listens on every interface and cannot be told not to. */
public final class NoReplication extends DefaultHAService {
    @Override
    public void start() {}

    @Override
    public void shutdown() {}
}
