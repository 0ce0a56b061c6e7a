/** Finding things: the lists of orders and timers, and the summary. */
@NullMarked
package io.ordertimeout.application.search;

import org.jspecify.annotations.NullMarked;
