package io.ordertimeout.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import io.ordertimeout.benchmarks.environment.JavaProcess;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.report.MarkdownTable;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The machine and the versions that a run's figures belong to. */
final class SetupReport {
    private static final Pattern LIBRARY = Pattern.compile(
            "/(redisson|db-scheduler|quartz|jobrunr|rocketmq-client|amqp-client|postgresql|mariadb-java-client|mysql-connector-j|h2)-(\\d[\\d.]*)\\.jar");

    private SetupReport() {}

    static void print(Servers servers, List<String> arguments) {
        OperatingSystemMXBean machine = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        MarkdownTable table = new MarkdownTable("Set-up", "What", "Which");
        table.row("Command", "`" + ("scripts/bench " + String.join(" ", arguments)).strip() + "`");
        table.row(
                "Machine",
                "%d %s cores, %d GiB, %s %s"
                        .formatted(
                                machine.getAvailableProcessors(),
                                machine.getArch(),
                                Math.round(machine.getTotalMemorySize() / 0x1p30),
                                machine.getName(),
                                machine.getVersion()));
        table.row("Java", Runtime.version() + " " + String.join(" ", JavaProcess.extraOptions()));
        try (TrialStorage storage = servers.newStorage()) {
            String version = storage.sql().queryForObject("SELECT VERSION()", String.class);
            table.row("Database", version + ", `" + String.join(" ", servers.databaseOptions()) + "`");
            String redis = storage.redis().run("INFO", "server").replaceFirst("(?s).*redis_version:(\\S+).*", "$1");
            table.row("Redis", redis + ", saving nothing");
        }
        table.row(
                "Libraries",
                LIBRARY.matcher(System.getProperty("java.class.path"))
                        .results()
                        .map(jar -> jar.group(1) + " " + jar.group(2))
                        .collect(Collectors.joining(", ")));
        table.print();
    }
}
