package io.ordertimeout.spring.autoconfigure;

import java.time.Clock;

/** As a bean, puts a test's clock in the place of the database's. {@code @AutoConfigureTestTime} declares it. */
public record ClockOverride(Clock clock) {}
