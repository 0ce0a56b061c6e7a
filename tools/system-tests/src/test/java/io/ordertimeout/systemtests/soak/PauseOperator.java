package io.ordertimeout.systemtests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;

/** Pauses timeouts for a moment and resumes them with the default grace, once a minute and whatever the faults. */
final class PauseOperator {
    private static final long EVERY_MILLIS = 60_000;
    private static final long PAUSE_MILLIS = 1_500;

    private final LoadBalancer balancer;

    PauseOperator(LoadBalancer balancer) {
        this.balancer = balancer;
    }

    List<Pause> run(RunPlan plan) {
        long start = System.currentTimeMillis();
        List<Pause> pauses = new ArrayList<>();
        for (long at = FaultInjector.FAULT_FREE_MILLIS; at < plan.length().toMillis(); at += EVERY_MILLIS) {
            Sleep.until(start + at);
            long pauseSentAt = System.currentTimeMillis();
            long pausedAt = post("/v1/timeouts/pause");
            Sleep.millis(PAUSE_MILLIS);
            long resumeSentAt = System.currentTimeMillis();
            pauses.add(new Pause(pauseSentAt, pausedAt, resumeSentAt, post("/v1/timeouts/resume")));
        }
        return pauses;
    }

    /** Returns when it was acknowledged. */
    private long post(String path) {
        LoadBalancer.Reply reply = balancer.retryUntilSettled(api -> api.post(path, null), each -> {});
        assertThat(reply.status()).as("POST %s: %s", path, reply.body()).isEqualTo(200);
        return reply.roundTrip().endedAt();
    }
}
