package io.ordertimeout.benchmarks.environment;

import java.lang.management.ManagementFactory;
import java.time.Duration;

/** Tells standard error what is happening and since when, apart from the Markdown on standard output. */
public final class Progress {
    private Progress() {}

    public static void say(String what) {
        Duration running =
                Duration.ofMillis(ManagementFactory.getRuntimeMXBean().getUptime());
        System.err.printf("%2d:%02d %s%n", running.toMinutes(), running.toSecondsPart(), what);
    }
}
