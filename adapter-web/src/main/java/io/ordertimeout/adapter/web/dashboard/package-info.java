/**
 * The dashboard's record of recent activity, and the call that serves it. The page itself is in {@code order-timeout-dashboard}, and uses
 * the public API for everything else.
 */
@NullMarked
package io.ordertimeout.adapter.web.dashboard;

import org.jspecify.annotations.NullMarked;
