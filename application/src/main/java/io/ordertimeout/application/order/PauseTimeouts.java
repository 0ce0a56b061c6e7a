package io.ordertimeout.application.order;

import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.domain.order.PauseStore;
import io.ordertimeout.domain.port.InboundPort;
import io.ordertimeout.domain.value.Durations;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds and releases order timeouts and payment checks, on every instance. Reminders and timers go on. */
@InboundPort
public final class PauseTimeouts implements PauseControl {

    private static final Logger LOG = LoggerFactory.getLogger(PauseTimeouts.class);

    private final PauseStore pauses;
    private final GraceGranter granter;
    private final PreviewResume preview;
    private final Clock clock;

    public PauseTimeouts(PauseStore pauses, GraceGranter granter, PreviewResume preview, Clock clock) {
        this.preview = preview;
        this.pauses = pauses;
        this.granter = granter;
        this.clock = clock;
    }

    /**
     * A second call replaces the end of the first, and its grace if it gives one.
     *
     * @param duration null to pause until {@link #resume}
     * @param grace null for the default
     */
    @Override
    public Pause pause(@Nullable Duration duration, @Nullable Duration grace) {
        // Or a pause that has just ended by itself would lose its grace.
        granter.grantNow();
        return recordPause(duration, grace);
    }

    /** The same, but empty and without effect if that would bring the end of a pause forward. */
    @Override
    public Optional<Pause> pauseAtLeast(@Nullable Duration duration, @Nullable Duration grace) {
        granter.grantNow();
        Pause pause = nextPause(duration, grace);
        if (!pauses.setUnlessShorter(pause)) {
            return Optional.empty();
        }
        log(pause);
        return Optional.of(pause);
    }

    /** Only writes the pause, so that it can be part of a caller's transaction. One that has just ended is continued. */
    public Pause recordPause(@Nullable Duration duration, @Nullable Duration grace) {
        Pause pause = nextPause(duration, grace);
        pauses.set(pause);
        log(pause);
        return pause;
    }

    /**
     * Ends the pause, if there is one, and moves the deadlines of the orders that are owed the grace.
     *
     * @param grace null for the one that the pause has
     */
    @Override
    public void resume(@Nullable Duration grace) {
        recordResume(grace);
        granter.grantNow();
    }

    /** Only writes the pause's end, so that it can be part of a caller's transaction. The grace follows within a second. */
    public void recordResume(@Nullable Duration grace) {
        pauses.current().ifPresent(pause -> {
            pauses.set(new Pause(pause.since(), clock.instant(), grace == null ? pause.grace() : grace));
            LOG.info("Timeouts are resumed");
        });
    }

    @Override
    public PreviewResume.Preview previewResume() {
        return preview.preview();
    }

    private Pause nextPause(@Nullable Duration duration, @Nullable Duration grace) {
        Instant now = clock.instant();
        Optional<Pause> earlier = pauses.latest();
        return new Pause(
                earlier.map(Pause::since).orElse(now),
                duration == null ? null : now.plus(Durations.requirePositive("duration", duration)),
                grace == null ? earlier.map(Pause::grace).orElse(null) : grace);
    }

    private static void log(Pause pause) {
        LOG.info("Timeouts are paused until {}", pause.until() == null ? "they are resumed" : pause.until());
    }
}
