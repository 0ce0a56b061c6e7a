package io.ordertimeout.domain.order;

import io.ordertimeout.domain.value.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A hold on order timeouts and payment checks.
 *
 * @param until null when it lasts until someone resumes
 * @param grace how long buyers get after its end; null for the default
 */
public record Pause(
        Instant since, @Nullable Instant until, @Nullable Duration grace) {
    public Pause {
        grace = grace == null ? null : Durations.requireInRange("grace", grace);
    }

    public boolean holdsAt(Instant now) {
        return until == null || until.isAfter(now);
    }

    /** Empty while the pause holds. By default the grace is as long as the pause was, and at most the default timeout. */
    public Optional<Grace> graceAt(Instant now, Duration defaultTimeout) {
        if (until == null || holdsAt(now)) {
            return Optional.empty();
        }
        Duration length =
                grace != null ? grace : Collections.min(List.of(Duration.between(since, until), defaultTimeout));
        return Optional.of(new Grace(since, until, until.plus(length)));
    }
}
