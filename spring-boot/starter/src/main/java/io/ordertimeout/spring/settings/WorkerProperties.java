package io.ordertimeout.spring.settings;

import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code order-timeout.worker.}.
 *
 * @param enabled Set to false for an instance that only makes calls, and runs no timeout, handler, webhook, payment check or retention.
 */
public record WorkerProperties(@DefaultValue("true") boolean enabled) {}
