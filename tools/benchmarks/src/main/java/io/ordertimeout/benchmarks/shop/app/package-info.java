/** The shop as a Spring Boot application, in a process of its own. */
@NullMarked
package io.ordertimeout.benchmarks.shop.app;

import org.jspecify.annotations.NullMarked;
