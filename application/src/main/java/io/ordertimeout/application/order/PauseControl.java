package io.ordertimeout.application.order;

import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.domain.port.InboundPort;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Begins and ends a pause: on one database, or on all of a shop's. {@link PauseTimeouts} explains the calls. */
@InboundPort
public interface PauseControl {

    Pause pause(@Nullable Duration duration, @Nullable Duration grace);

    Optional<Pause> pauseAtLeast(@Nullable Duration duration, @Nullable Duration grace);

    /** What a resume would do now. */
    PreviewResume.Preview previewResume();

    void resume(@Nullable Duration grace);
}
