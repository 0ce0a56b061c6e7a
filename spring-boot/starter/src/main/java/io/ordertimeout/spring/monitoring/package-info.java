/** Health and metrics, for an application that has Spring Boot's Actuator. */
@NullMarked
package io.ordertimeout.spring.monitoring;

import org.jspecify.annotations.NullMarked;
