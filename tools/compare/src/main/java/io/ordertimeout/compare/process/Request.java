package io.ordertimeout.compare.process;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.redis.RedisSettings;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line of JSON on a child's standard input. Passwords go this way, since any user can read a command line. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
sealed interface Request {
    record Start(
            String variant,
            String jdbcUrl,
            @Nullable String user,
            @Nullable String password,
            String tablePrefix,
            @Nullable RedisSettings redis)
            implements Request {
        DatabaseSettings database() {
            return new DatabaseSettings(jdbcUrl, user, password, tablePrefix, DatabaseSettings.defaultPool());
        }

        @Override
        public String toString() {
            return "Start " + variant;
        }
    }

    record Place(List<OrderToPlace> orders) implements Request {}

    record Pay(String id) implements Request {}

    record StillOpen(List<String> ids) implements Request {}

    record Stop() implements Request {}
}
