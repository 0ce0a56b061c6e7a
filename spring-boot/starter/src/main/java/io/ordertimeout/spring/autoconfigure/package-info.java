/** Plugs the adapters into the use cases, and starts and stops the background work in order. */
@NullMarked
package io.ordertimeout.spring.autoconfigure;

import org.jspecify.annotations.NullMarked;
