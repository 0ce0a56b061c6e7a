/** How calls and handlers take part in the shop's Spring transactions. The stores then find the connection that Spring has bound. */
@NullMarked
package io.ordertimeout.spring.transaction;

import org.jspecify.annotations.NullMarked;
