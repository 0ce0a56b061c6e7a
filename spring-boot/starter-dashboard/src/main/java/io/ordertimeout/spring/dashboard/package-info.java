/**
 * The jar's dashboard inside a shop. A request passes the shop's filters and interceptors, which hold its login, and then leaves the shop's
 * Spring MVC for one that only the dashboard has.
 */
@NullMarked
package io.ordertimeout.spring.dashboard;

import org.jspecify.annotations.NullMarked;
