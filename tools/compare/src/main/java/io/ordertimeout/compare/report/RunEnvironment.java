package io.ordertimeout.compare.report;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;

/** The versions and the hardware. It names no host or user, so that a report can be passed around. */
public record RunEnvironment(
        String startedAt, String version, String java, String machine, String database, String redis) {
    public static RunEnvironment here(Instant start, String database, String redis) {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return new RunEnvironment(
                start.truncatedTo(ChronoUnit.SECONDS).toString(),
                "order-timeout "
                        + Objects.requireNonNullElse(
                                RunEnvironment.class.getPackage().getImplementationVersion(), "unpackaged"),
                "%s %s, heap of at most %d MB"
                        .formatted(
                                System.getProperty("java.vm.name"),
                                System.getProperty("java.version"),
                                Runtime.getRuntime().maxMemory() >> 20),
                "%s on %s, %d cores, %d GB"
                        .formatted(
                                system.getName(),
                                system.getArch(),
                                system.getAvailableProcessors(),
                                Math.round(system.getTotalMemorySize() / (double) (1 << 30))),
                database,
                redis);
    }
}
