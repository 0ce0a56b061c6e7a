/** The store ports, in SQL. Each port has a class named {@code Sql...}, whose statements are in a MyBatis {@code ...Mapper}.
 * Start with {@code SqlLockingStore}, the one way in which an order or a timer changes. */
@NullMarked
package io.ordertimeout.adapter.persistence.store;

import org.jspecify.annotations.NullMarked;
