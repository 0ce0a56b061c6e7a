package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.domain.order.PauseStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The pause, in a table of one row. */
record SqlPauseStore(Database database, SqlPauseStore.Mapper mapper, SharedState state, Clock clock)
        implements PauseStore {

    record Row(long since, @Nullable Long until, @Nullable Long grace) {

        static Row of(Pause pause) {
            return new Row(
                    pause.since().toEpochMilli(),
                    pause.until() == null ? null : pause.until().toEpochMilli(),
                    pause.grace() == null ? null : pause.grace().toMillis());
        }

        Pause toPause() {
            return new Pause(
                    Instant.ofEpochMilli(since),
                    until == null ? null : Instant.ofEpochMilli(until),
                    grace == null ? null : Duration.ofMillis(grace));
        }
    }

    interface Mapper {
        String SET =
                "UPDATE ${t}pause SET paused_since = #{since}, paused_until = #{until}, grace = #{grace} WHERE id = 1";

        @Select(
                "SELECT paused_since, paused_until, grace FROM ${t}pause WHERE id = 1 AND paused_since IS NOT NULL FOR UPDATE")
        Optional<Row> lock();

        @Update(SET)
        int update(Row row);

        @Update(SET + " AND (paused_since IS NULL OR paused_until <= #{until})")
        int updateUnlessShorter(Row row);

        @Update("UPDATE ${t}pause SET paused_since = NULL, paused_until = NULL, grace = NULL"
                + " WHERE id = 1 AND paused_since = #{since} AND paused_until = #{until}")
        int clear(Row row);
    }

    @Override
    public Optional<Pause> current() {
        return latest().filter(pause -> pause.holdsAt(clock.instant()));
    }

    @Override
    public Optional<Pause> latest() {
        if (database.isJoined()) {
            // The shop's snapshot may be old, and only a locking read sees past it.
            return mapper.lock().map(Row::toPause);
        }
        SharedState.Row row = state.read();
        return Optional.ofNullable(row.pausedSince())
                .map(since -> new Row(since, row.pausedUntil(), row.grace()).toPause());
    }

    @Override
    public void set(Pause pause) {
        database.write(() -> mapper.update(Row.of(pause)));
    }

    @Override
    public boolean setUnlessShorter(Pause pause) {
        Row row = Row.of(pause);
        return database.write(() -> row.until() == null ? mapper.update(row) : mapper.updateUnlessShorter(row)) > 0;
    }

    @Override
    public void clear(Pause pause) {
        database.write(() -> mapper.clear(Row.of(pause)));
    }
}
