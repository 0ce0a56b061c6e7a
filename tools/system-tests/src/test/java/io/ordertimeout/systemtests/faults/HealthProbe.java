package io.ordertimeout.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.systemtests.testing.Api;
import java.time.Duration;

/** Asks a service about its health, as a load balancer and Prometheus do. */
record HealthProbe(Api api) {
    /** Waits until the reasons are just this one, and returns the status. */
    String awaitReason(String reason) {
        return await().atMost(Duration.ofMinutes(1))
                .until(
                        () -> api.get("/actuator/health").json(),
                        health -> health.at("/components/timeouts/details/reasons")
                                .toString()
                                .equals("[\"" + reason + "\"]"))
                .get("status")
                .asString();
    }

    void awaitUp() {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(
                        () -> assertThat(api.get("/actuator/health").json().at("/components/timeouts"))
                                .hasToString("{\"status\":\"UP\"}"));
    }

    boolean isLive() {
        return api.get("/actuator/health/liveness").status() == 200;
    }

    /** The value of one series, named as it is after {@code order_timeout_}. */
    double metric(String series) {
        String name = "order_timeout_" + series + " ";
        return api.get("/actuator/prometheus")
                .text()
                .lines()
                .filter(line -> line.startsWith(name))
                .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
                .findFirst()
                .orElseThrow();
    }
}
