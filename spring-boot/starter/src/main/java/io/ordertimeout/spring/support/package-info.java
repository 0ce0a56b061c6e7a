/** What the calls and the handlers both need: the public API's values, and the shop's context. */
@NullMarked
package io.ordertimeout.spring.support;

import org.jspecify.annotations.NullMarked;
