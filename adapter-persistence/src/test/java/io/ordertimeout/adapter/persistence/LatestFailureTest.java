package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.application.delivery.DeliveryQueue;
import io.ordertimeout.application.delivery.DeliveryQueue.Leased;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class LatestFailureTest extends StoreTest {
    @Test
    void aReceiversErrorIsThatOfItsNewestFailureUntilThatIsReplayed() {
        DeliveryQueue queue = stores.deliveryQueue();
        queue.register("shop");
        timedOut("a", 2);
        stores.events().number();
        Instant later = now().plus(HOUR);
        List<Leased> leased = queue.takeNew("shop", new DeliveryQueue.Selection(EventFilter.ALL, 2, 1, false), later)
                .leased();
        queue.save(List.of(
                leased.get(0).delivery().failed("HTTP 422", later),
                leased.get(1).delivery().failed("connection refused", later)));
        assertThat(stores.deliveryStore().retryingError("shop")).contains("connection refused");

        stores.deliveryStore().replay(leased.get(1).delivery().id());
        assertThat(stores.deliveryStore().retryingError("shop")).contains("HTTP 422");

        stores.deliveryStore().replayRetrying("shop");
        assertThat(stores.deliveryStore().retryingError("shop")).isEmpty();
    }
}
