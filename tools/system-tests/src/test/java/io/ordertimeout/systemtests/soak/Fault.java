package io.ordertimeout.systemtests.soak;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What can be done to a deployment, and how often in each 31 faults. Those of weight 0 have a fixed place in a run. */
enum Fault {
    INSTANCE_KILLED(Target.INSTANCE, 2),
    INSTANCE_FROZEN(Target.INSTANCE, 3),
    INSTANCE_CUT_OFF(Target.INSTANCE, 2),
    INSTANCE_SILENCED(Target.INSTANCE, 1),
    /** Stopped with SIGTERM, and started with the new settings of a rollout. */
    INSTANCE_UPDATED(Target.INSTANCE, 0),
    SHOP_KILLED(Target.SHOP, 2),
    SHOP_FROZEN(Target.SHOP, 2),
    REDIS_KILLED(Target.REDIS, 3),
    REDIS_FROZEN(Target.REDIS, 3),
    REDIS_FLUSHED(Target.REDIS, 3),
    REDIS_CUT_OFF(Target.REDIS, 3),
    REDIS_SILENCED(Target.REDIS, 1),
    DATABASE_KILLED(Target.DATABASE, 1),
    DATABASE_FROZEN(Target.DATABASE, 1),
    DATABASE_CUT_OFF(Target.DATABASE, 1),
    DATABASE_READ_ONLY(Target.DATABASE, 1),
    DATABASE_CLOCK_STEPPED(Target.DATABASE, 1),
    DATABASE_SWITCHED(Target.DATABASE, 0),
    RECEIVER_STOPPED(Target.RECEIVER, 1);

    enum Target {
        INSTANCE,
        SHOP,
        REDIS,
        DATABASE,
        RECEIVER
    }

    final Target target;
    private final int weight;

    Fault(Target target, int weight) {
        this.target = target;
        this.weight = weight;
    }

    /** The kinds that {@link #mix} draws from. */
    static List<Fault> recurring() {
        return Stream.of(values()).filter(fault -> fault.weight > 0).toList();
    }

    boolean stopsWrites() {
        return target == Target.DATABASE && this != DATABASE_CLOCK_STEPPED;
    }

    boolean restartsInstance() {
        return this == INSTANCE_KILLED || this == INSTANCE_UPDATED;
    }

    /** Takes the kinds in turn and shuffles them, rather than drawing each at random, so that even a short run has one of each kind. */
    static List<Fault> mix(int count, Random random) {
        List<Fault> cycle = IntStream.rangeClosed(1, 3)
                .boxed()
                .flatMap(round -> Stream.of(values()).filter(fault -> fault.weight >= round))
                .toList();
        List<Fault> faults = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            faults.add(cycle.get(i % cycle.size()));
        }
        Collections.shuffle(faults, random);
        return faults;
    }
}
