package io.ordertimeout.example.shop;

import java.time.Instant;

/** The amount is in cents. The status is UNPAID, PAID, CANCELLED or UNAVAILABLE. */
record Order(String id, String product, long amount, String status, Instant payBy) {}
