package io.ordertimeout.benchmarks.environment;

import io.ordertimeout.domain.testing.ServerProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A message broker on loopback, with its files in a new folder under the working folder. */
public final class Broker implements AutoCloseable {
    private final Path home = Path.of("broker-" + UUID.randomUUID()).toAbsolutePath();
    private final int port = ServerProcess.freePort();
    private final List<ServerProcess> processes = new ArrayList<>();

    private Broker() {}

    /** Its port is the name server's. */
    public static Broker rocketMq() {
        Broker broker = new Broker();
        int brokerPort = ServerProcess.freePort();
        Path nameServerSettings = broker.write("namesrv.conf", "bindAddress=127.0.0.1\nlistenPort=" + broker.port);
        Path brokerSettings = broker.write("broker.conf", """
                namesrvAddr=127.0.0.1:%d
                listenPort=%d
                storePathRootDir=%s/store
                brokerName=bench
                bindAddress=127.0.0.1
                brokerIP1=127.0.0.1
                brokerIP2=127.0.0.1
                autoCreateTopicEnable=true
                # The finest that it offers. At the default of a second, a short burst would mostly time the wait.
                timerPrecisionMs=100
                timerMaxDelaySec=2700000
                # Or a pull brings 32 at most.
                maxTransferCountOnMessageInMemory=500
                maxTransferBytesOnMessageInMemory=4194304
                # Or it refuses sends while the machine is busy.
                waitTimeMillsInSendQueue=30000
                osPageCacheBusyTimeOutMills=30000
                """.formatted(broker.port, brokerPort, broker.home));
        broker.run(broker.rocketMqProgram("namesrv.NamesrvStartup", nameServerSettings), broker.port);
        broker.run(broker.rocketMqProgram("broker.BrokerStartup", brokerSettings), brokerPort);
        return broker;
    }

    public static Broker rabbitMq() {
        Broker broker = new Broker();
        int epmdPort = ServerProcess.freePort();
        // Erlang would start one itself, which outlives the broker.
        broker.run(new ProcessBuilder("epmd", "-address", "127.0.0.1", "-port", "" + epmdPort), epmdPort);
        ProcessBuilder server = new ProcessBuilder(System.getProperty("bench.rabbitmq"));
        Map<String, String> environment = server.environment();
        environment.keySet().removeIf(name -> name.matches("(RABBITMQ|ERL)_.*"));
        environment.put("HOME", broker.home.toString());
        environment.put("ERL_EPMD_PORT", "" + epmdPort);
        environment.put("RABBITMQ_NODENAME", "bench@localhost");
        environment.put("RABBITMQ_DIST_PORT", "" + ServerProcess.freePort());
        environment.put(
                "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS",
                // Its schedulers must not spin while they wait, as they share the cores.
                "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1} +sbwt none +sbwtdcpu none +sbwtdio none");
        environment.put(
                "RABBITMQ_CONF_ENV_FILE", broker.write("rabbitmq-env.conf", "").toString());
        environment.put(
                "RABBITMQ_CONFIG_FILE",
                broker.write("rabbitmq.conf", "listeners.tcp.1 = 127.0.0.1:" + broker.port + "\n")
                        .toString());
        environment.put(
                "RABBITMQ_ENABLED_PLUGINS_FILE", broker.write("plugins", "[].").toString());
        environment.put("RABBITMQ_MNESIA_BASE", broker.home + "/data");
        environment.put("RABBITMQ_LOG_BASE", broker.home + "/log");
        broker.run(server, broker.port);
        return broker;
    }

    public int port() {
        return port;
    }

    @Override
    public void close() {
        processes.forEach(ServerProcess::close);
    }

    private ProcessBuilder rocketMqProgram(String mainClass, Path settings) {
        return new ProcessBuilder(
                JavaProcess.JAVA,
                "-Xmx1g",
                "-Djava.net.preferIPv4Stack=true",
                "-Drocketmq.home.dir=" + home,
                "-Duser.home=" + home,
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/jdk.internal.ref=ALL-UNNAMED",
                "-cp",
                System.getProperty("bench.rocketmq"),
                "org.apache.rocketmq." + mainClass,
                "-c",
                settings.toString());
    }

    private void run(ProcessBuilder command, int portWhenReady) {
        ServerProcess process = ServerProcess.start(command, write("output-" + portWhenReady + ".log", ""));
        processes.add(process);
        process.awaitPort(portWhenReady);
    }

    private Path write(String name, String text) {
        try {
            return Files.writeString(Files.createDirectories(home).resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
