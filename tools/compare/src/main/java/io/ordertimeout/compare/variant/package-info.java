/** What is compared: each backend through the starter, a batched cron, and the textbook forms. */
@NullMarked
package io.ordertimeout.compare.variant;

import org.jspecify.annotations.NullMarked;
