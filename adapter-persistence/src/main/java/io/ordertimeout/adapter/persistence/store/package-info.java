/** The store ports, in SQL. Each table has a {@code ...Row} record and a MyBatis {@code ...Mapper}, and each port a class named
 * {@code Sql...}. Start with {@code SqlLockingStore}, the one way in which an order or a timer changes. */
@NullMarked
package io.ordertimeout.adapter.persistence.store;

import org.jspecify.annotations.NullMarked;
