/** Finds the application's handlers, and calls them and its payment check. */
@NullMarked
package io.ordertimeout.spring.handlers;

import org.jspecify.annotations.NullMarked;
