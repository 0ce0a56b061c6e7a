/** All that an application uses: the calls {@link OrderTimeouts} and {@link Timers}, and the annotations for handlers. */
@NullMarked
package io.ordertimeout.spring;

import org.jspecify.annotations.NullMarked;
