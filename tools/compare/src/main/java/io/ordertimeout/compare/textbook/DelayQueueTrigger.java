package io.ordertimeout.compare.textbook;

import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.compare.shop.CancelWorkers;
import io.ordertimeout.compare.shop.Trigger;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;

/** Every pending order in a {@link DelayQueue}. A paid one stays in it and comes due to no effect, since removing is O(n). */
final class DelayQueueTrigger implements Trigger {
    private record Entry(String id, long dueAt, Clock clock) implements Delayed {
        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(dueAt - clock.millis(), TimeUnit.MILLISECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.compare(dueAt, ((Entry) other).dueAt);
        }
    }

    private final DelayQueue<Entry> queue = new DelayQueue<>();
    private final Thread consumer;
    private final CancelWorkers workers;
    private final Clock clock;

    DelayQueueTrigger(CancelWorkers workers, Clock clock) {
        this.workers = workers;
        this.clock = clock;
        this.consumer = new Thread(this::take, "textbook-delay-queue");
        consumer.start();
    }

    @Override
    public void placed(List<OrderToPlace> orders) {
        orders.forEach(
                order -> queue.add(new Entry(order.id(), order.expiresAt().toEpochMilli(), clock)));
    }

    /** The consumer runs no SQL, so it may be interrupted. */
    @Override
    public void close() {
        consumer.interrupt();
        workers.close();
    }

    private void take() {
        try {
            while (true) {
                workers.cancelSoon(queue.take().id());
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }
}
