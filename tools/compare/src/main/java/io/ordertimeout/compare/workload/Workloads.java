package io.ordertimeout.compare.workload;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The same seed and shape give the same orders, whatever was asked for before. Each kind has ids of its own. */
public final class Workloads {
    private static final Duration SOONEST_WAITING = Duration.ofMinutes(15);
    private static final int METADATA_SAMPLES = 64;

    private final long seed;
    private final OrderShape shape;
    private final List<String> metadata;

    public Workloads(long seed, OrderShape shape) {
        this.seed = seed;
        this.shape = shape;
        Random random = new Random(seed);
        this.metadata = Stream.generate(() -> note(random, shape.metadataBytes()))
                .limit(METADATA_SAMPLES)
                .toList();
    }

    /** Orders that only wait: 15 to 30 minutes, or up to 30 days if mixed. Made lazily, so millions take no memory. */
    public Stream<PlannedOrder> backlog(int count) {
        Random random = random('W');
        Duration range = shape.mixedTimeouts() ? Duration.ofDays(30) : SOONEST_WAITING;
        return IntStream.range(0, count)
                .mapToObj(n -> order('W', n, random, null, null, SOONEST_WAITING.plus(within(range, random))));
    }

    /** Orders placed ahead, all due at the start of the run. */
    public List<PlannedOrder> burst(int count) {
        Random random = random('B');
        return IntStream.range(0, count)
                .mapToObj(n -> order('B', n, random, null, null, Duration.ZERO))
                .toList();
    }

    /** Orders placed ahead, falling due at random moments over the span. */
    public List<PlannedOrder> spread(int count, Duration span) {
        Random random = random('D');
        List<Duration> deadlines = moments(count, span, random);
        if (shape.mixedTimeouts()) {
            Collections.shuffle(deadlines, random);
        }
        return IntStream.range(0, count)
                .mapToObj(n -> order('D', n, random, null, null, deadlines.get(n)))
                .toList();
    }

    /** Orders that arrive at random moments over the span. A share is paid in the first half of its timeout. */
    public List<PlannedOrder> steady(int count, Duration span, Duration timeout, double paidShare) {
        Random random = random('S');
        List<PlannedOrder> orders = new ArrayList<>(count);
        for (Duration placeAt : moments(count, span, random)) {
            Duration own = shape.mixedTimeouts() ? timeout.plus(within(timeout.multipliedBy(2), random)) : timeout;
            Duration payAt = random.nextDouble() < paidShare ? placeAt.plus(within(own.dividedBy(2), random)) : null;
            orders.add(order('S', orders.size(), random, placeAt, payAt, placeAt.plus(own)));
        }
        return orders;
    }

    private PlannedOrder order(
            char kind, int n, Random random, @Nullable Duration placeAt, @Nullable Duration payAt, Duration dueAt) {
        String id = shape.randomIds()
                ? new UUID(random.nextLong(), random.nextLong()).toString()
                : kind + Long.toString(10_000_000_000L + n);
        String note = shape.metadataBytes() == 0 ? null : metadata.get(n % METADATA_SAMPLES);
        return new PlannedOrder(id, placeAt, payAt, dueAt, note);
    }

    private Random random(char kind) {
        return new Random(seed * 31 + kind);
    }

    private static List<Duration> moments(int count, Duration span, Random random) {
        return new ArrayList<>(Stream.generate(() -> within(span, random))
                .limit(count)
                .sorted()
                .toList());
    }

    private static Duration within(Duration range, Random random) {
        return Duration.ofMillis(random.nextLong(Math.max(1, range.toMillis())));
    }

    private static String note(Random random, int size) {
        byte[] bytes = new byte[Math.max(0, size - "{'note':''}".length()) / 2];
        random.nextBytes(bytes);
        return "{\"note\":\"" + HexFormat.of().formatHex(bytes) + "\"}";
    }
}
