/** An engine for each of a shop's {@code OrderDatabases}, and the calls that pick one. A shop with one database uses none of this. */
@NullMarked
package io.ordertimeout.spring.databases;

import org.jspecify.annotations.NullMarked;
