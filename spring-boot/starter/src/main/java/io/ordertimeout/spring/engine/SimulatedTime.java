package io.ordertimeout.spring.engine;

import io.ordertimeout.domain.alarm.AlarmSource;
import java.time.Clock;
import java.util.function.UnaryOperator;

/**
 * As a bean, has deadlines go by a test's clock. {@code @AutoConfigureTestTime} declares it, and then starts the engine itself.
 *
 * @param ownAlarms hides the alarms that the test has not caused, since the database may hold a real shop's
 */
public record SimulatedTime(Clock clock, UnaryOperator<AlarmSource> ownAlarms) {}
