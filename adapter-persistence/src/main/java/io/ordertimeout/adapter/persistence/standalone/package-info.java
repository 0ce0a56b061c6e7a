/** What only the jar needs, and a shop's application has of its own: the pool, following a failover, making H2 durable, and the
 * {@code copy} command. A reader who follows an order can skip it. */
@NullMarked
package io.ordertimeout.adapter.persistence.standalone;

import org.jspecify.annotations.NullMarked;
