/**
 * Reads a request's body and query into records, within the API's limits. Unknown, repeated and mistyped input is an
 * error, where Spring and Jackson would ignore or convert it.
 */
@NullMarked
package io.ordertimeout.adapter.web.api.request;

import org.jspecify.annotations.NullMarked;
