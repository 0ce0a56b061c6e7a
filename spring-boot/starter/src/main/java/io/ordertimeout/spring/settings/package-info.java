/** The settings under {@code order-timeout.}, how they are read, and the switch that picks a backend. */
@NullMarked
package io.ordertimeout.spring.settings;

import org.jspecify.annotations.NullMarked;
