/** Converts an application's metadata and payloads with Jackson 2. */
@NullMarked
package io.ordertimeout.spring.json;

import org.jspecify.annotations.NullMarked;
