/** The engine for one database. It plugs the adapters into the use cases, and runs the workers. Start with {@code OrderTimeoutEngine}. */
@NullMarked
package io.ordertimeout.spring.engine;

import org.jspecify.annotations.NullMarked;
