package io.ordertimeout.compare.measure;

import java.time.Duration;

/** Something to do at a time after the start of the run, such as a fault. Later actions and orders wait until it returns. */
public record TimedAction(Duration at, Runnable action) {}
