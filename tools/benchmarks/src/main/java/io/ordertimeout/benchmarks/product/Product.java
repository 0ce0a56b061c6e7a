package io.ordertimeout.benchmarks.product;

import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.benchmarks.environment.JavaProcess;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.http.CountingReceiver;
import io.ordertimeout.benchmarks.http.LoopbackClient;
import io.ordertimeout.benchmarks.probe.CommitProbe;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The packaged jar in a process of its own. All that is not set here is at its default. */
public final class Product implements AutoCloseable {
    public static final String DEFAULT_BACKEND = "delay-queue";

    private final JavaProcess jvm;
    private final LoopbackClient http;

    private Product(JavaProcess jvm) {
        this.jvm = jvm;
        this.http = new LoopbackClient(jvm.port());
    }

    /** How to start it. */
    public record Launch(List<String> flags) {
        public Launch set(String name, Object value) {
            return new Launch(with(flags, "--order-timeout." + name + "=" + value));
        }

        public Launch posting(CountingReceiver receiver) {
            return posting("shop", receiver);
        }

        public Launch posting(String webhook, CountingReceiver receiver) {
            return posting(webhook, receiver.url(), newSecret());
        }

        public Launch posting(String webhook, String url, String secret) {
            return set("webhooks." + webhook + ".url", url).set("webhooks." + webhook + ".secret", secret);
        }

        Launch backend(String name, TrialStorage storage) {
            Launch launch = set("backend", name);
            return name.equals("redis")
                    ? launch.set("redis.url", storage.redis().url())
                    : launch;
        }

        /** Returns when it is ready. Spring Boot's PropertiesLauncher adds the probe to the jar's classes. */
        public Product start() {
            List<String> arguments = new ArrayList<>(List.of(
                    "-Dloader.path=" + System.getProperty("bench.classes"),
                    "-cp",
                    System.getProperty("bench.jar"),
                    "org.springframework.boot.loader.launch.PropertiesLauncher",
                    "--spring.main.sources=" + CommitProbe.class.getName()));
            arguments.addAll(flags);
            return new Product(new JavaProcess(arguments, "order-timeout is ready"));
        }

        private static List<String> with(List<String> words, String more) {
            return Stream.concat(words.stream(), Stream.of(more)).toList();
        }
    }

    public static Launch on(TrialStorage storage, String backend) {
        List<String> database = List.of(
                "--spring.datasource.url=" + storage.productUrl(),
                "--spring.datasource.username=" + DatabaseServer.USER,
                "--spring.datasource.password=" + DatabaseServer.PASSWORD);
        return new Launch(database).backend(backend, storage);
    }

    public static String newSecret() {
        byte[] secret = new byte[32];
        new Random().nextBytes(secret);
        return "whsec_" + Base64.getEncoder().encodeToString(secret);
    }

    static Launch onH2(Path folder) {
        return new Launch(List.of()).set("data-dir", folder);
    }

    public void place(List<OrderToPlace> batch) {
        http.post("/v1/orders/batch", RequestBodies.batch(batch));
    }

    public LoopbackClient http() {
        return http;
    }

    public JavaProcess jvm() {
        return jvm;
    }

    @Override
    public void close() {
        http.close();
        jvm.close();
    }
}
