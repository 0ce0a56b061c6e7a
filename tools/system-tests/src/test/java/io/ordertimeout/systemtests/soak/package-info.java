/**
 * The seeded fault run: real processes under traffic and faults, and a checker that holds what clients were told against
 * what is stored. Classes named {@code *Soak} are too long for CI; {@code scripts/soak} runs them.
 */
package io.ordertimeout.systemtests.soak;
