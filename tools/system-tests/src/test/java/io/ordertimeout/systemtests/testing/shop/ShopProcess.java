package io.ordertimeout.systemtests.testing.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.domain.testing.ServerProcess;
import io.ordertimeout.spring.PayResult;
import io.ordertimeout.systemtests.testing.Api;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@link ShopApplication} as a process of its own, with its logs under {@code target}. It needs the {@link ShopTables}. */
public final class ShopProcess implements AutoCloseable {
    /** The jar's own timeouts. Without them a frozen shop keeps its locks for hours, and waits as long for a silent server. */
    private static final String MYSQL_TIMEOUTS = "?connectTimeout=2000&socketTimeout=7000"
            + "&sessionVariables=wait_timeout=40,net_write_timeout=40,innodb_lock_wait_timeout=5";

    private static final String POSTGRESQL_TIMEOUTS = "?connectTimeout=2&socketTimeout=7"
            + "&options=-c%20lock_timeout=3s%20-c%20idle_in_transaction_session_timeout=40s%20-c%20tcp_user_timeout=40s";

    private final Path home;
    private final int port = ServerProcess.freePort();
    private final Api api = new Api(URI.create("http://127.0.0.1:" + port), Map.of());
    private final Map<String, String> flags = new LinkedHashMap<>();

    private volatile ServerProcess process;
    private int launches;

    /** Not started yet. */
    public ShopProcess(DatabaseServer server, String schema) {
        this(server, schema, server.port(), DatabaseServer.USER);
    }

    /** Through another port of loopback, such as a proxy's. */
    public ShopProcess(DatabaseServer server, String schema, int databasePort, String user) {
        try {
            home = Files.createTempDirectory(
                    Files.createDirectories(Path.of("target").toAbsolutePath()), "shop");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String timeouts = server.product() == DatabaseProduct.POSTGRESQL ? POSTGRESQL_TIMEOUTS : MYSQL_TIMEOUTS;
        // The class path has the jar's application.yml.
        flag("spring.config.name", "shop");
        flag("spring.application.name", "shop");
        flag("spring.main.web-application-type", "none");
        flag("spring.main.banner-mode", "off");
        flag("server.port", port);
        flag("shop.datasource.jdbc-url", server.url(schema, databasePort) + timeouts);
        flag("shop.datasource.username", user);
        flag("shop.datasource.password", DatabaseServer.PASSWORD);
        // Below wait_timeout. It also makes the pool let go of a former primary, which still answers.
        flag("shop.datasource.max-lifetime", 30_000);
    }

    /** For the next start. */
    public ShopProcess flag(String name, Object value) {
        flags.put(name, value.toString());
        return this;
    }

    /** Starts it, for the first time or again, and waits until it is ready. */
    public ShopProcess start() {
        return launch().awaitReady();
    }

    /** Starts it without waiting. */
    public ShopProcess launch() {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx192m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                ShopApplication.class.getName()));
        flags.forEach((name, value) -> command.add("--" + name + "=" + value));
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        process = ServerProcess.start(builder, home.resolve("shop-" + ++launches + ".log"));
        return this;
    }

    public ShopProcess awaitReady() {
        await().atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .failFast(() -> assertThat(process.isAlive())
                        .withFailMessage(() -> "The shop ended:\n" + process.log())
                        .isTrue())
                .until(this::isReady);
        return this;
    }

    public boolean isReady() {
        return process.isAlive() && process.log().contains(ShopApplication.READY);
    }

    /** The current or last process: to freeze or stop it, or to read its log. */
    public ServerProcess process() {
        return process;
    }

    /** Reserves the items and places the order in one transaction, and says whether the shop confirmed it. */
    public boolean checkout(String id, Duration timeout) {
        return statusOf("/checkout/" + id + "/" + timeout) == 204;
    }

    /** Places {@code sale-0} and so on, all with one deadline. It reserves no items. */
    public void placeSale(int orders, Duration timeout) {
        assertThat(api.post("/sale/" + orders + "/" + timeout, null).status()).isEqualTo(204);
    }

    /** Says whether the shop confirmed that the order is paid. */
    public boolean pay(String id) {
        return tryToPay(id).equals(Optional.of(PayResult.PAID));
    }

    /** Empty where the shop failed or gave no answer, so that a gateway would call again. */
    public Optional<PayResult> tryToPay(String id) {
        return switch (statusOf("/pay/" + id)) {
            case 204 -> Optional.of(PayResult.PAID);
            case 409 -> Optional.of(PayResult.REFUND_REQUIRED);
            default -> Optional.empty();
        };
    }

    /** Returns once a thread of the shop has stopped there for good. */
    public void holdAt(Breakpoint breakpoint) {
        assertThat(api.post("/hold/" + breakpoint, null).status()).isEqualTo(204);
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        if (process != null) {
            process.close();
        }
    }

    /** 0 where no answer came. */
    private int statusOf(String path) {
        try {
            return api.post(path, null).status();
        } catch (UncheckedIOException noAnswer) {
            return 0;
        }
    }
}
