package io.ordertimeout.spring.engine;

import io.ordertimeout.application.loop.SharedThreads;
import io.ordertimeout.application.order.PauseControl;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.spring.OrderTimeoutOperations;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.Timers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.context.SmartLifecycle;

/** The application's engines: the one {@link OrderTimeoutEngine}, or one for each of its {@code OrderDatabases}. */
public interface Engines extends SmartLifecycle {

    /** After the executors and clients that handlers use, and before the web server, whose phase is 2,048 below the default or higher. */
    int PHASE = DEFAULT_PHASE - 4096;

    /** The health reason of a database that has no engine yet. */
    String NOT_OPENED = "database_not_opened";

    /** Hears of what has happened already, and then of what happens. */
    interface Listener {
        /** Its engine may open much later, if it is down. */
        default void added(String database) {}

        default void opened(OrderTimeoutEngine engine) {}

        default void removed(String database) {}
    }

    OrderTimeouts orders();

    Timers timers();

    OrderTimeoutOperations operations();

    PauseControl pauses();

    /** Those that are open, by name. */
    List<OrderTimeoutEngine> all();

    /** Empty unless that database is open. */
    default Optional<OrderTimeoutEngine> find(String database) {
        return all().stream()
                .filter(engine -> engine.database().equals(Optional.of(database)))
                .findFirst();
    }

    /** The health reasons of each database, open or not, from memory. The name of a shop's only database is empty. */
    Map<String, List<HealthIssue>> issues();

    void addListener(Listener listener);

    @Override
    default int getPhase() {
        return PHASE;
    }

    /** On a thread of its own, so that {@code spring.lifecycle.timeout-per-shutdown-phase} ends the wait for a database that does not answer. */
    @Override
    default void stop(Runnable callback) {
        new SharedThreads("stop").execute(() -> {
            try {
                stop();
            } finally {
                callback.run();
            }
        });
    }
}
