package io.ordertimeout.systemtests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Sends each call to any instance that is not already sitting on many, and repeats it until it is settled. */
final class LoadBalancer {
    static final int CALLS_PER_INSTANCE = 12;

    /** @param body empty where no reply came */
    record Reply(Call.RoundTrip roundTrip, int status, JsonNode body) {}

    private final List<Api> instances;
    private final List<Semaphore> permits;

    LoadBalancer(List<Service> services) {
        instances = services.stream().map(Service::api).toList();
        permits = services.stream()
                .map(service -> new Semaphore(CALLS_PER_INSTANCE))
                .toList();
    }

    /** Shows each try to the observer, and returns the last. */
    Reply retryUntilSettled(Function<Api, Api.Answer> call, Consumer<Reply> observer) {
        while (true) {
            int instance = ThreadLocalRandom.current().nextInt(instances.size());
            if (permits.get(instance).tryAcquire()) {
                Reply reply = send(instance, call);
                observer.accept(reply);
                if (!Call.mustBeRepeated(reply.status())) {
                    return reply;
                }
            }
            Sleep.millis(25);
        }
    }

    JsonNode get(String path) {
        Reply reply = retryUntilSettled(api -> api.get(path), each -> {});
        assertThat(reply.status()).as("GET %s: %s", path, reply.body()).isEqualTo(200);
        return reply.body();
    }

    private Reply send(int instance, Function<Api, Api.Answer> call) {
        long sentAt = System.currentTimeMillis();
        try {
            Api.Answer answer = call.apply(instances.get(instance));
            return new Reply(
                    new Call.RoundTrip(instance, sentAt, System.currentTimeMillis()), answer.status(), answer.json());
        } catch (UncheckedIOException noReply) {
            return new Reply(
                    new Call.RoundTrip(instance, sentAt, System.currentTimeMillis()), 0, Api.JSON.createObjectNode());
        } finally {
            permits.get(instance).release();
        }
    }
}
