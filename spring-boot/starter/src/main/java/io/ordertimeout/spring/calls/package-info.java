/** Carries out the calls of the public API with the use cases, in the application's transactions. */
@NullMarked
package io.ordertimeout.spring.calls;

import org.jspecify.annotations.NullMarked;
