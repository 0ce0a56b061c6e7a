package io.ordertimeout.systemtests.soak;

/**
 * A fault as it really happened.
 *
 * @param instance which one, for a fault of one instance
 * @param to when the target answered again
 */
record Outage(Fault fault, int instance, long from, long to) {}
