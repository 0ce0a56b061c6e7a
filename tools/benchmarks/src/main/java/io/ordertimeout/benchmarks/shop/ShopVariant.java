package io.ordertimeout.benchmarks.shop;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How the shop learns that an order is due. */
public enum ShopVariant {
    STARTER,
    FEED,
    ROCKETMQ,
    CRON,
    STARTER_SINGLE,
    STARTER_SINGLE_20,
    WEBHOOK,
    ROCKETMQ_SINGLE,
    RABBITMQ,
    DB_SCHEDULER,
    TEXTBOOK,
    REDISSON,
    JOBRUNR,
    QUARTZ;

    public static final List<ShopVariant> BATCHED = List.of(STARTER, FEED, ROCKETMQ, CRON);
    public static final List<ShopVariant> PER_ORDER =
            Stream.of(values()).filter(variant -> !BATCHED.contains(variant)).toList();

    /** Its name in {@code --only} and in the tables. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean usesStarter() {
        return this == STARTER || this == STARTER_SINGLE || this == STARTER_SINGLE_20;
    }

    /** The others have Spring Boot's default pool. */
    public boolean hasPeersPool() {
        return this != STARTER && this != STARTER_SINGLE;
    }

    /** The slowest get fewer orders, so that a run takes them about as long as it takes the others. */
    public int scale(int orders) {
        return Math.max(
                1,
                orders
                        / switch (this) {
                            case QUARTZ -> 8;
                            case JOBRUNR -> 4;
                            default -> 1;
                        });
    }
}
