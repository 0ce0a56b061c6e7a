package io.ordertimeout.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.spring.testing.Concurrently;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import io.ordertimeout.tcpproxy.TcpProxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** One service, whose database becomes unavailable in one way after another. */
@ParameterizedClass
@MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
@Tag("slow")
class DatabaseOutageIT {
    private static DatabaseServer database;
    private static TcpProxy network;
    private static Service service;

    @Parameter
    DatabaseProduct product;

    private final Api api = service.api();

    @BeforeParameterizedClassInvocation
    static void start(DatabaseProduct product) {
        database = product.start();
        network = TcpProxy.to(database.port());
        service = new Service().on(database, database.newSchema(), network.port());
        service.start();
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        service.close();
        network.close();
        database.close();
    }

    @Test
    void killed() {
        survive("killed", database::close, database::restart);
    }

    @Test
    void frozen() {
        survive("frozen", database::freeze, database::thaw);
    }

    @Test
    void cutOff() {
        survive("cut", network::cut, network::heal);
    }

    private void survive(String name, Runnable fault, Runnable restore) {
        int logged = service.process().log().length();
        api.placeMany(name, 100, Map.of("timeout", "2s"));
        Map<String, String> meanwhile = Map.of("id", name + "-meanwhile", "timeout", "100ms");

        fault.run();
        List<Api.Answer> answers;
        try {
            answers = Concurrently.run(5, 5, i -> api.post("/v1/orders", meanwhile));
            await().untilAsserted(() -> assertThat(api.get("/actuator/health")
                            .expect(503)
                            .get("status")
                            .asString())
                    .isEqualTo("DOWN"));
        } finally {
            restore.run();
        }

        assertThat(answers).allSatisfy(refused -> {
            assertThat(refused.expect(503).get("code").asString()).isEqualTo("store_unavailable");
            assertThat(refused.headers().firstValue("Retry-After")).isPresent();
        });

        await().atMost(Duration.ofMinutes(1))
                .until(() -> api.post("/v1/orders", meanwhile).status() / 100 == 2);
        await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(() -> {
            assertThat(api.events().stream()
                            .map(event -> event.at("/data/id").asString())
                            .filter(id -> id.startsWith(name)))
                    .hasSize(101)
                    .doesNotHaveDuplicates();
            assertThat(api.get("/actuator/health").expect(200).get("status").asString())
                    .isEqualTo("UP");
        });
        assertThat(service.process().log().substring(logged))
                .containsOnlyOnce("database_unavailable began")
                .containsOnlyOnce("database_unavailable ended")
                .doesNotContain("ERROR");
    }
}
