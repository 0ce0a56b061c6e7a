package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.ibatis.session.SqlSession;

/** Counts each receiver's rows in the outbox, in one statement. Large counts are reused for fifty times as long as they took. */
final class OutboxCounts {
    private static final int SMALL = 1_000;
    private static final int REUSE_FACTOR = 50;

    private record Counted(Map<String, OutboxMapper.Counts> byReceiver, long goodUntilNanos) {}

    private final Database database;
    private volatile Counted last = new Counted(Map.of(), System.nanoTime());

    OutboxCounts(Database database) {
        this.database = database;
    }

    /** Leaves out the receivers that have no rows. */
    Map<String, OutboxMapper.Counts> byReceiver() {
        Counted counted = last;
        if (System.nanoTime() - counted.goodUntilNanos() >= 0) {
            counted = database.read(OutboxCounts::count);
            last = counted;
        }
        return counted.byReceiver();
    }

    private static Counted count(SqlSession session) {
        long start = System.nanoTime();
        List<OutboxMapper.Counts> all = session.getMapper(OutboxMapper.class).counts();
        boolean large = all.stream().mapToLong(OutboxMapper.Counts::rowCount).sum() > SMALL;
        return new Counted(
                all.stream().collect(Collectors.toMap(OutboxMapper.Counts::receiver, counts -> counts)),
                start + (large ? (System.nanoTime() - start) * REUSE_FACTOR : 0));
    }
}
