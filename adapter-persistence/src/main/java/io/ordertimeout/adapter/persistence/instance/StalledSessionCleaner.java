package io.ordertimeout.adapter.persistence.instance;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.application.loop.Loop;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Frees the locks of an instance that froze or lost its network halfway through sending a statement, on a database
 * that would wait for the rest for ever.
 */
public final class StalledSessionCleaner implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(StalledSessionCleaner.class);

    /** As long as the server lets a transaction be idle. */
    private static final Duration SILENCE = Duration.ofSeconds(40);

    private static final Duration INTERVAL = Duration.ofSeconds(5);

    interface Mapper {
        @Select("${query}")
        List<Boolean> end(@Param("query") String query);
    }

    private final Mapper mapper;
    private final Optional<String> query;
    private final Loop loop = new Loop("stalled-sessions", this::endStalledSessions);

    public StalledSessionCleaner(Database database) {
        this(database, SILENCE);
    }

    StalledSessionCleaner(Database database, Duration silence) {
        this.mapper = database.mapper(Mapper.class);
        this.query = database.dialect().endStalledSessions(silence);
    }

    public void start() {
        if (query.isPresent()) {
            loop.start();
        }
    }

    @Override
    public void close() {
        loop.close();
    }

    Duration endStalledSessions() {
        int ended = mapper.end(query.orElseThrow()).size();
        if (ended > 0) {
            LOG.warn("Ended {} database sessions of an instance that fell silent while it held locks", ended);
        }
        return INTERVAL;
    }
}
