/** Connections and transactions: MyBatis, the share of a shop's pool, what a failure means, and the clock. It knows nothing of orders. */
@NullMarked
package io.ordertimeout.adapter.persistence.database;

import org.jspecify.annotations.NullMarked;
