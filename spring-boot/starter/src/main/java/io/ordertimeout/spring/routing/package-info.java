/** How an engine reaches its database through a {@code DataSource} that has several. A shop with a plain pool uses none of this. */
@NullMarked
package io.ordertimeout.spring.routing;

import org.jspecify.annotations.NullMarked;
