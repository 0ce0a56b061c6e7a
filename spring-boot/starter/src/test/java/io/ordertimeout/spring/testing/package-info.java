/** The engine in a test's own JVM. The system tests use it too. */
package io.ordertimeout.spring.testing;
