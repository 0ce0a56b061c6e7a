package io.ordertimeout.application.dispatch;

import io.ordertimeout.application.status.HealthCheck;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.LockingStore;
import io.ordertimeout.domain.change.StoreUnavailableException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs work on a batch of due orders or due timers. If the batch fails, it runs the work for each row alone, and sets
 * aside for a minute the row that is to blame. So one bad row holds up no other.
 */
public final class BadRowIsolator implements HealthCheck {
    private static final Logger LOG = LoggerFactory.getLogger(BadRowIsolator.class);

    static final Duration WAIT = Duration.ofMinutes(1);
    private static final int MOST_NAMED = 10;

    private final String rowName;
    private final LockingStore<?> store;
    private final Clock clock;
    /** When each bad row is tried again. It is kept here too, for a row that cannot even be postponed. */
    private final Map<String, Instant> setAside = new ConcurrentHashMap<>();

    /** The name, such as {@code order}, is for messages. */
    public BadRowIsolator(String rowName, LockingStore<?> store, Clock clock) {
        this.rowName = rowName;
        this.store = store;
        this.clock = clock;
    }

    /** Returns the work's results for the rows that are sound. */
    public <R> List<R> apply(List<String> ids, Function<List<String>, List<R>> work) {
        List<String> wanted = setAside.isEmpty()
                ? ids
                : ids.stream().filter(id -> !isSetAside(id)).toList();
        if (wanted.isEmpty()) {
            return List.of();
        }
        try {
            List<R> results = work.apply(wanted);
            if (!setAside.isEmpty()) {
                wanted.forEach(setAside::remove);
            }
            return results;
        } catch (StoreUnavailableException outage) {
            // No row is to blame, so the caller backs off instead.
            throw outage;
        } catch (RuntimeException e) {
            if (wanted.size() > 1) {
                return wanted.stream()
                        .flatMap(id -> apply(List.of(id), work).stream())
                        .toList();
            }
            setAside(wanted.get(0), e);
            return List.of();
        }
    }

    /** The same use case, with the bad rows kept out of it. */
    public <T> BiConsumer<List<String>, T> guard(BiConsumer<List<String>, T> useCase) {
        return (ids, argument) -> run(ids, sound -> useCase.accept(sound, argument));
    }

    public void run(List<String> ids, Consumer<List<String>> work) {
        apply(ids, sound -> {
            work.accept(sound);
            return List.of();
        });
    }

    public boolean isSetAside(String id) {
        return setAside.getOrDefault(id, Instant.MIN).isAfter(clock.instant());
    }

    @Override
    public List<HealthIssue> issues() {
        // A row that has not failed again by then was handled by another instance, or ended by a call.
        setAside.values().removeIf(until -> until.plusSeconds(10).isBefore(clock.instant()));
        List<String> named =
                setAside.keySet().stream().sorted().limit(MOST_NAMED).toList();
        return named.isEmpty()
                ? List.of()
                : List.of(new HealthIssue(
                                "rows_set_aside",
                                setAside.size() + " due " + rowName + " rows cannot be read or written, among them: "
                                        + String.join(", ", named))
                        .with("count", setAside.size())
                        .with("rows", String.join(", ", named)));
    }

    private void setAside(String id, RuntimeException failure) {
        Instant until = clock.instant().plus(WAIT);
        setAside.put(id, until);
        try {
            store.postpone(id, until);
        } catch (RuntimeException e) {
            LOG.debug("It cannot be postponed either", e);
        }
        LOG.error("The {} {} is due but cannot be handled; it is tried again in a minute", rowName, id, failure);
    }
}
