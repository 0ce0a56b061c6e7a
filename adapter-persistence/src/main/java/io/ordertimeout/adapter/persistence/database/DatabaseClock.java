package io.ordertimeout.adapter.persistence.database;

import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.value.Durations;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.apache.ibatis.annotations.Select;
import org.springframework.dao.DataAccessException;

/**
 * The database's time, in whole milliseconds. It counts on from the last reading with the monotonic timer, and
 * errs on the late side: a reading is taken as made when its reply arrived. This machine's wall clock serves only to
 * judge a step, as {@link ClockOffset} explains. While the workers run, a thread takes a reading every second. Otherwise a caller does, when the
 * last one is older than that.
 */
public final class DatabaseClock extends Clock {

    private static final Duration READ_EVERY = Duration.ofSeconds(1);

    interface Mapper {
        @Select("SELECT ${now_micros}")
        long nowMicros();
    }

    private final Database database;
    private final Mapper mapper;
    private final Loop loop = new Loop("clock", this::follow);
    private final ClockOffset offset;
    private volatile long readAtMicros = monotonicMicros();

    /**
     * Waits while the database's clock is in a jump that running instances ignore.
     *
     * @param lastHeartbeat the latest of any instance, in epoch milliseconds; 0 if there is none
     */
    public DatabaseClock(Database database, LongSupplier lastHeartbeat) {
        this.database = database;
        this.mapper = database.mapper(Mapper.class);
        this.offset = new ClockOffset(
                StartupReading.await(this::read, lastHeartbeat, () -> LockSupport.parkNanos(READ_EVERY.toNanos())));
    }

    /** One reading, taken on trust, for a caller that needs no running clock. */
    public static long readMillis(Database database) {
        return database.mapper(Mapper.class).nowMicros() / 1_000;
    }

    @Override
    public long millis() {
        if (!loop.isRunning()) {
            readIfStale();
        }
        return Math.floorDiv(monotonicMicros() + offset.micros(), 1_000);
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(millis());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("No result may depend on a zone");
    }

    public List<HealthIssue> issues() {
        return offset.ignoredStep().map(DatabaseClock::jumped).stream().toList();
    }

    public void start() {
        readIfStale();
        loop.start();
    }

    public void stop() {
        loop.close();
    }

    private void readIfStale() {
        if (monotonicMicros() - readAtMicros > READ_EVERY.toNanos() / 1_000) {
            try {
                follow();
            } catch (StoreUnavailableException | DataAccessException e) {
                // The caller's own next statement reports it.
            }
            readAtMicros = monotonicMicros();
        }
    }

    private Duration follow() {
        ClockOffset.Reading reading = read();
        synchronized (offset) {
            offset.observe(reading);
        }
        readAtMicros = reading.answered();
        return READ_EVERY;
    }

    private ClockOffset.Reading read() {
        return database.read(() -> {
            long asked = monotonicMicros();
            long shown = mapper.nowMicros();
            return new ClockOffset.Reading(asked, shown, monotonicMicros(), System.currentTimeMillis() * 1_000);
        });
    }

    private static HealthIssue jumped(Duration step) {
        String direction = step.isNegative() ? "back" : "ahead";
        long seconds = step.abs().plusMillis(500).toSeconds();
        return new HealthIssue(
                        "clock_jumped",
                        "The database's clock has jumped " + direction + " by "
                                + Durations.format(Duration.ofSeconds(seconds))
                                + ". Time runs on as before until the jump has lasted a minute.")
                .with("seconds", seconds)
                .with("cause", direction);
    }

    private static long monotonicMicros() {
        return System.nanoTime() / 1_000;
    }
}
