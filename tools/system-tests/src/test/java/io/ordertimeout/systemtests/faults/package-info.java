/** End-to-end tests that each break one thing, or race one way, on real servers. */
package io.ordertimeout.systemtests.faults;
