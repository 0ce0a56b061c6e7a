/** A small shop with the starter, which tests run as a process of its own through {@link ShopProcess}. */
package io.ordertimeout.systemtests.testing.shop;
