/** Makes the engine, the Java API, health and metrics into beans of an application. */
@NullMarked
package io.ordertimeout.spring.autoconfigure;

import org.jspecify.annotations.NullMarked;
