package io.ordertimeout.compare.process;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.redis.RedisSettings;
import io.ordertimeout.compare.measure.Contender;
import io.ordertimeout.compare.variant.Variant;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A variant in a child JVM. {@link #stop} is {@code kill -9}, and the next {@link #start} takes a second JVM. That one
 * is launched beforehand, or the downtime would be the time that all variants' JVMs take to boot on shared cores.
 */
public final class ChildContender implements Contender, AutoCloseable {
    private final Request.Start start;
    private final Clock machineClock;
    /** The JVM that runs the variant, then the one that will take over. */
    private final Deque<ChildJvm> jvms = new ArrayDeque<>();

    private volatile @Nullable Clock clock;

    public ChildContender(Variant variant, DatabaseSettings database, @Nullable RedisSettings redis, Clock clock) {
        this.start = new Request.Start(
                variant.label(),
                database.url(),
                database.username(),
                database.password(),
                database.tablePrefix(),
                redis);
        this.machineClock = clock;
    }

    @Override
    public void start(CancellationListener listener) {
        if (jvms.isEmpty()) {
            jvms.add(new ChildJvm(listener));
            jvms.add(new ChildJvm(listener));
            // The successor loads its classes now, while there is no order that it could remember.
            jvms.getLast().call(start, Reply.Started.class);
            jvms.getLast().call(new Request.Stop(), Reply.Done.class);
        }
        clock = Clock.offset(
                machineClock, jvms.getFirst().call(start, Reply.Started.class).clockOffset());
    }

    @Override
    public Clock clock() {
        return requireNonNull(clock);
    }

    @Override
    public void place(List<OrderToPlace> orders) {
        jvms.getFirst().call(new Request.Place(orders), Reply.Done.class);
    }

    @Override
    public boolean pay(String id) {
        return jvms.getFirst().call(new Request.Pay(id), Reply.Paid.class).inTime();
    }

    @Override
    public List<String> stillOpen(List<String> ids) {
        return jvms.getFirst()
                .call(new Request.StillOpen(ids), Reply.Open.class)
                .ids();
    }

    @Override
    public void stop() {
        if (clock != null) {
            clock = null;
            jvms.removeFirst().kill();
        }
    }

    /** Also kills a JVM that is waiting for its turn. */
    @Override
    public void close() {
        stop();
        jvms.forEach(ChildJvm::kill);
        jvms.clear();
    }
}
